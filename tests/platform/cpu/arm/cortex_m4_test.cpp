// The Cortex-M4, against QEMU and against the published timing rules.
#include "tests/platform/cpu/arm/random_thumb.h"
#include "tests/support/cores.h"

namespace isovp::testing {
namespace {

class CortexM4 : public ::testing::Test {
protected:
    void SetUp() override {
        if (!cortex_m4.usable()) GTEST_SKIP() << "needs arm-none-eabi-gcc and qemu-system-arm";
    }

    /// Runs a main function with that body.
    static Outcome run_main(const std::string& body, const Words& settings = {}) {
        const CoreProject project(cortex_m4, {{"main.c",
                                               "#include <isovp.h>\n#include <isovp/interrupts.h>\n"
                                               "ISOVP_OUTPUT uint8_t out[24];\nint main(void) {\n" +
                                                   body + "\nreturn 0;\n}\n"}});
        return run_scenario(project.build(), settings);
    }
};

struct InstructionCase {
    std::string fields;  ///< of the firmware's test_case
    std::string listing;
};

void expect_same_as_qemu(const std::vector<InstructionCase>& cases) {
    std::string table =
        "void back(void);\n"
        "typedef struct { unsigned short code[6]; void (*back)(void); char a, b, c; } test_case;\n"
        "const test_case cases[] = {\n";
    for (const InstructionCase& one : cases) table += "{" + one.fields + "},\n";
    table += fmt::format("}};\nconst unsigned case_count = {};\n", cases.size());
    const CoreProject project(cortex_m4,
                              {{"main.c", firmware_source("armv7m/one_instruction.c")}, {"cases.c", table}});
    project.build();
    const Outcome ours = project.run();
    const Outcome theirs = project.run_on_qemu();
    constexpr std::size_t line = 9;
    std::size_t differences = 0;
    const std::size_t both = std::min(ours.out.size(), theirs.out.size()) / line;
    for (std::size_t i = 0; i < std::min(both, cases.size()) && differences < 40; ++i) {
        if (ours.out.compare(i * line, line, theirs.out, i * line, line) == 0) continue;
        ++differences;
        ADD_FAILURE() << cases[i].listing << " differs, as " << cases[i].fields;
    }
    ASSERT_GE(both, cases.size()) << cases[both].listing << " stops, as " << cases[both].fields << "\n"
                                  << ours.err << theirs.err;
}

TEST_F(CortexM4, RandomInstructionsGiveWhatQemuGives) {
    constexpr std::uint32_t nop = 0xbf00;
    std::mt19937 random(1);
    std::vector<InstructionCase> cases;
    for (const armv7m::DecodeRow& row : armv7m::decode_table()) {
        for (int tries = 0, found = 0; tries < 600 && found < 60; ++tries) {
            const std::uint8_t itstate = random() % 4 == 0 ? random() % 14 << 4 | 8 : 0;
            const auto f = armv7m::decode_instruction(0, random_word(row, random), row.size, itstate);
            if (!f || !is_self_contained(*f)) continue;
            ++found;
            const auto pointer = [&](cpu::Cell number) {
                return f->accesses != 0 ? std::min<int>(number, 16) : 16;
            };
            const std::uint32_t word = f->size == 2 ? f->word << 16 | nop : f->word;
            cases.push_back({fmt::format("{{{:#x}, {:#x}, {:#x}, {:#x}, 0xf8df, 0xf000}}, back, {}, {}, {:d}",
                                         nop | itstate, word >> 16, word & 0xffff, nop, pointer(f->n),
                                         pointer(f->m), f->stores()),
                             armv7m::listing(*f)});
        }
    }
    EXPECT_GT(cases.size(), 12000U);
    expect_same_as_qemu(cases);
}

TEST_F(CortexM4, TakesExceptionsAsQemuDoes) {
    EXPECT_THAT(expect_as_on_qemu(cortex_m4, {{"main.c", firmware_source("armv7m/exceptions.c")}}),
                HasSubstr("s15 is 1234"));
}

TEST_F(CortexM4, ObeysItsControlBitsAsQemuDoes) {
    EXPECT_THAT(expect_as_on_qemu(cortex_m4, {{"main.c", firmware_source("armv7m/system_control.c")}}),
                HasSubstr("SHCSR after the reset: 0"));
}

// The expected cycles are those of Arm's manual and timing notes, as docs/models/cpu-timing.md lists them.
TEST_F(CortexM4, InstructionsTakeThePublishedCycles) {
    const std::vector<std::pair<std::string, int>> sequences = {{"nop", 1},
                                                                {"umaal r0, r1, r2, r3", 1},
                                                                {"ldr r0, [sp]", 2},
                                                                {"ldr r0, [sp]; ldr r1, [sp, #-4]", 3},
                                                                {"str r0, [sp, #-4]", 1},
                                                                {"ldr r0, [sp]; str r1, [sp, #-4]", 2},
                                                                {"mov r0, sp; ldr r1, [r0]", 4},
                                                                {"ldr r0, [sp, #2]", 3},
                                                                {"ldr r0, [sp, #1]", 4},
                                                                {"ldrh r0, [sp, #1]", 3},
                                                                {"ldmdb sp, {r0-r3}", 5},
                                                                {"b 1f; 1:", 3},
                                                                {"cmp r0, r0; bne 1f; 1:", 2},
                                                                {"cmp r0, r0; it eq; moveq r1, r2", 2},
                                                                {"vdiv.f32 s0, s0, s0", 14}};
    std::string body = "isovp_start_cycle_counter();\nunsigned before, after;\n";
    std::string expected;
    for (std::size_t i = 0; i < sequences.size(); ++i) {
        // The first load of the counter and the two nops take 4 cycles.
        body += fmt::format(
            R"(__asm__ volatile("nop; ldr %0, [%2]; nop; {}; nop; ldr %1, [%2]" : "=&r"(before), "=r"(after))"
            R"( : "r"(0xe0001004) : "r0", "r1", "r2", "r3", "s0", "cc");)"
            "\nout[{}] = after - before - 4;\n",
            sequences[i].first, i);
        expected += fmt::format("{:02x}", sequences[i].second);
    }
    EXPECT_EQ(output(run_main(body), "out").substr(0, expected.size()), expected);
}

TEST_F(CortexM4, TheFlashDeliversALineAtATime) {
    const Outcome outcome = run_main(R"(
        #define WORK(name) ISOVP_REGION_BEGIN(name); work(); ISOVP_REGION_END()
        void work(void);
        __asm__(".pushsection .text.work; .balign 16; .thumb_func; work: .rept 4000; nop.w; .endr; bx lr;"
                ".popsection");
        WORK("free");
        ISOVP_SYSTEM(0x40023c00) = 5;
        WORK("waits");
        ISOVP_SYSTEM(0x40023c00) = 0x105;
        WORK("prefetched");)");
    const auto cycles = [&](int region) {
        return number_at(outcome, fmt::format("/regions/{}/time_s", region)) * 24e6;
    };
    EXPECT_NEAR(cycles(0), 4000, 20);
    // A line has four of these instructions. The flash gives one in six cycles, if need be while the core
    // runs.
    EXPECT_NEAR(cycles(1), 1000 * (4 + 5), 60);
    EXPECT_NEAR(cycles(2), 1000 * 6, 60);
}

TEST_F(CortexM4, WhatCannotGoOnStopsTheRunWithItsCause) {
    const std::vector<std::pair<std::string, std::string>> endings = {
        {"((void (*)(void))0x08000100)();", "jump to an even address"},
        {R"(__asm__ volatile(".inst.w 0xee310b02");)", "double-precision floating point"},
        {"isovp_start_ticks(100); for (;;) {}", "exception 15 has no handler"},
        {"ISOVP_SYSTEM(0xe000ed88) = 0; __asm__ volatile(\"isb; vmov s0, r0\");", "before CPACR has enabled"},
        {R"(__asm__ volatile("svc 0");)", "returns only by a handler's bx"},
        {R"(__asm__ volatile("mov sp, %0; svc 0" :: "r"(__heap_end + 8));)", "stack overflow"},
        {"ISOVP_SYSTEM(0xe000ed94) = 1; __asm__ volatile(\"isb\");", "where the MPU forbids code"},
        {"ISOVP_SYSTEM(0xe000ed10) = 4; isovp_sleep();", "SCR.SLEEPDEEP"},
        {"ISOVP_SYSTEM(0xe000ed0c) = 0x05fa0002;", "AIRCR.VECTCLRACTIVE"},
        {"ISOVP_SYSTEM(0xe000edfc) = 1 << 18;", "DEMCR.MON_STEP"},
        {"(void)ISOVP_SYSTEM(0xe0001014);", "DWT_CTRL.NOPRFCNT"},
        {"ISOVP_SYSTEM(0xe0001028) = 6;", "comparator of the DWT"},
        {"ISOVP_SYSTEM(0xe0002008) = 1;", "comparator of the FPB"}};
    std::string source = R"(#include <isovp.h>
        #include <isovp/interrupts.h>
        ISOVP_INPUT unsigned char mode;
        extern char __heap_end[];
        __attribute__((naked)) void SVC_Handler(void) { __asm__("mov pc, lr"); }
        int main(void) {)";
    for (std::size_t i = 0; i < endings.size(); ++i)
        source += fmt::format("\nif (mode == {}) {{ {} }}", i, endings[i].first);
    const CoreProject project(cortex_m4, {{"main.c", source + "\nreturn 0;\n}\n"}});
    const std::string image = project.build();
    for (std::size_t i = 0; i < endings.size(); ++i)
        expect_ending(run_scenario(image, {fmt::format("input.mode={:02x}", i)}), 3, endings[i].second);
}

TEST_F(CortexM4, AThreadsJumpToAnExcReturnDoesNotSpoilLaterReturns) {
    const CoreProject project(cortex_m4, {{"main.c", R"(
        __attribute__((naked)) void HardFault_Handler(void) {
            __asm__("ldr r0, [sp, #20]; bic r0, #1; str r0, [sp, #24]; bx lr");
        }
        int main(void) {
            for (int i = 0; i < 100; ++i) __asm__ volatile("blx %0" :: "r"(0xfffffff9) : "lr", "memory");
            return 0;
        })"}});
    const Outcome outcome = run_scenario(project.build(), {"cpu.engine=translator"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
}

TEST_F(CortexM4, AnImageOfA32CodeIsRefusedByName) {
    const Scratch scratch;
    const std::string source =
        scratch.write("main.c", "void _start(void) { for (volatile int i = 0;; ++i) {} }");
    ASSERT_EQ(run_program({cortex_m4.compiler, "-marm", "-nostdlib", "-Wl,-Ttext=0x08000000", source, "-o",
                           scratch.path("a32.elf")})
                  .exit_code,
              0);
    expect_ending(run_scenario(scratch.path("a32.elf")), 3, "-mcpu=cortex-m4 -mthumb");
}

// QEMU's wfe never sleeps, so the rules are those of the manual's "Wait For Event and Send Event".
TEST_F(CortexM4, AnInterruptThatCannotBeTakenEndsWfeOnlyWithSevonpend) {
    const auto run = [](int scr) {
        return run_main(fmt::format(R"(
            ISOVP_SYSTEM(0xe000ed10) = {};
            isovp_mask_interrupts();
            isovp_start_ticks(1000);
            __asm__ volatile("sev; wfe; wfe");
            out[0] = ISOVP_SYSTEM(0xe000ed04) >> 26 & 1;)",
                                    scr));
    };
    EXPECT_EQ(output(run(16), "out").substr(0, 2), "01");
    expect_ending(run(0), 3, "deadlock");
}

// QEMU 7.2 has neither BFHFNMIGN, a debug monitor nor ACTLR, so the expected values are those of Arm's
// manuals.
TEST_F(CortexM4, ObeysTheControlBitsThatQemuLacks) {
    const CoreProject project(cortex_m4, {{"main.c", R"(#include <isovp.h>
        #include <isovp/interrupts.h>
        ISOVP_OUTPUT uint8_t out[6];
        __attribute__((naked)) void DebugMon_Handler(void) {
            __asm__("ldr r0, [sp, #24]; adds r0, #2; str r0, [sp, #24]; mrs r0, ipsr; str r0, [sp]; bx lr");
        }
        static __attribute__((noipa)) unsigned cycles_of_it_and_store(void) {
            unsigned before, after;
            __asm__ volatile("isb; ldr %0, [%2]; cmp r0, r0; it eq; moveq r0, r0; str r0, [sp, #-4]; nop; ldr %1, [%2]"
                             : "=&r"(before), "=r"(after) : "r"(0xe0001004) : "cc");
            return after - before;
        }
        int main(void) {
            ISOVP_SYSTEM(0xe000ed14) |= 1 << 8;
            __asm__ volatile("cpsid f; ldr r0, [%0]; cpsie f" :: "r"(0x90000000) : "r0", "memory");
            out[0] = ISOVP_SYSTEM(0xe000ed28) >> 8;
            ISOVP_SYSTEM(0xe000edfc) = 1 << 16;
            register unsigned exception __asm__("r0");
            __asm__ volatile("bkpt 1" : "=r"(exception) :: "memory");
            out[1] = exception;
            out[2] = ISOVP_SYSTEM(0xe000ed30);
            isovp_start_cycle_counter();
            const unsigned plain = cycles_of_it_and_store();
            for (int i = 0; i < 3; ++i) {
                ISOVP_SYSTEM(0xe000e008) = 2 + 2 * i;
                out[3 + i] = cycles_of_it_and_store() - plain;
            }
            return 0;
        })"}});
    EXPECT_EQ(output(run_scenario(project.build()), "out"), "820c02010102");
}

TEST_F(CortexM4, TheLeakCheckFollowsSecretsThroughHandlersAndOutOfTheCore) {
    const CoreProject project(cortex_m4, {{"main.c", R"(#include <isovp.h>
        ISOVP_INPUT unsigned char mode;
        unsigned key = 5;
        __attribute__((naked)) void SVC_Handler(void) { __asm__("movs r0, #0; cmp r0, #1; vmov s0, r0; bx lr"); }
        #define RUN(number, code) if (mode == number) __asm__ volatile(code "; 1:" :: "r"(key) : "r0", "r1", "s0", "cc")
        int main(void) {
            ISOVP_SECRET(&key, 4);
            RUN(0, "cmp %0, #6; movs r0, #0; vmov s0, %0; svc 0; beq 1f");
            RUN(1, "cmp %0, #6; movs r0, #0; svc 0; bcs 1f");
            RUN(2, "vmov s0, %0; svc 0; vmov r0, s0; cmp r0, #1; beq 1f");
            RUN(3, "vmov s0, %0; vadd.f32 s0, s0, s0; svc 0; vmrs r0, fpscr; tst r0, #16; beq 1f");
            RUN(4, "pld [%0]");
            RUN(5, "vmov s0, %0; vsqrt.f32 s0, s0");
            RUN(6, "movs r0, #0x13; mov r1, %0; bkpt 0xab");
            return 0;
        })"}});
    const std::string image = project.build();
    for (int mode = 0; mode <= 6; ++mode) {
        const Outcome outcome = isovp({"leak", image, "--set", fmt::format("input.mode={:02x}", mode)});
        EXPECT_EQ(outcome.exit_code, mode == 0 ? 0 : 1) << mode << outcome.out << outcome.err;
    }
}

TEST_F(CortexM4, TheLeakCheckFollowsFlagsThroughItBlocks) {
    const auto leaks = [](const std::string& code) {
        const CoreProject project(
            cortex_m4, {{"main.c",
                         "#include <isovp.h>\nunsigned key = 5;\nint main(void) {\nISOVP_SECRET(&key, 4);\n"
                         "__asm__ volatile(\"movs r0, #0; " +
                             code + "\" :: \"r\"(key) : \"r0\", \"s0\", \"cc\");\nreturn 0;\n}\n"}});
        return isovp({"leak", project.build()}).exit_code;
    };
    EXPECT_EQ(leaks("cmp %0, #5; it eq; moveq r0, #4"), 0);
    EXPECT_EQ(leaks("cmp %0, #6; it eq; moveq r0, #4; ldr r0, [sp, r0]"), 1);
    EXPECT_EQ(leaks("cmp %0, #6; it eq; ldreq r0, [sp]"), 1);
    EXPECT_EQ(leaks("cmp %0, #6; movs r0, #0; beq 1f; 1:"), 0);
    EXPECT_EQ(leaks("cmp %0, #6; movs r0, #0; bcs 1f; 1:"), 1);
    EXPECT_EQ(leaks("vmov s0, %0; vmov r0, s0; cmp r0, #1; beq 1f; 1:"), 1);
}

TEST(CortexM4Settings, ItsTechnologyHoldsForNothingElse) {
    expect_bad_input(run_scenario("sike-toy", {"power.technology=stm32f4"}),
                     "describes a cortex-m4 in the partition software");
    expect_bad_input(run_scenario("sike-toy", {"cpu.core=cortex-m4", "memory.wait_states=8"}),
                     "can be at most 7 on cortex-m4");
}

}  // namespace
}  // namespace isovp::testing
