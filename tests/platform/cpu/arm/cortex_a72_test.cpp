// The Cortex-A72 and its board, against QEMU and against the published costs.
#include "platform/cpu/aarch64/instructions.h"
#include "tests/platform/cpu/arm/random_instructions.h"

namespace isovp::testing {
namespace {

class CortexA72 : public ::testing::Test {
protected:
    void SetUp() override {
        if (!cortex_a72.usable()) GTEST_SKIP() << "needs aarch64-linux-gnu-gcc and qemu-system-aarch64";
    }

    static std::vector<std::pair<std::string, std::string>> with_main(const std::string& body,
                                                                      const std::string& before = "") {
        return {{"main.c", "#include <isovp.h>\n#include <isovp/interrupts.h>\n#include <stdio.h>\n" +
                               before + "\nint main(void) {\n" + body + "\nreturn 0;\n}\n"}};
    }
};

/// It must keep the flow and the stack, and reach no further than the firmware's memory.
bool stays_in_place(const arm::Op& op, const Dataflow& flow) {
    using namespace aarch64;
    const auto has_sp = [](const Dataflow::Registers& numbers) {
        return std::count(numbers.begin(), numbers.end(), sp) != 0;
    };
    const bool near = op.n != zero && op.n != op.m && op.imm + 2048 < 4096 &&
                      op.operation->syntax.find("stx") != 0 &&
                      (op.operation->syntax.find("ldxp") != 0 || op.d != op.a);
    // On QEMU the MMU is on, and gives these no access to the firmware's memory.
    const bool is_unprivileged = (op.word & 0x3f200c00) == 0x38000800;
    return !is_unprivileged && !has_sp(flow.destinations) && !has_sp(flow.addressing) && op.kind != K::jump &&
           op.kind != K::branch && op.kind != K::system && op.operation->syntax.find("prfm") != 0 &&
           op.operation->syntax != "nop" && (op.accesses == 0 || near);
}

TEST_F(CortexA72, RandomInstructionsGiveWhatQemuGives) {
    std::mt19937 random(1);
    std::vector<InstructionCase> cases;
    for (const arm::DecodeTable::Row& row : aarch64::decode_table().rows()) {
        for (int tries = 0, found = 0; tries < 300 && found < 40; ++tries) {
            const std::optional<arm::Op> op = aarch64::decode(0, random_word(row, random));
            if (!op || !stays_in_place(*op, aarch64::dataflow_of(*op))) continue;
            ++found;
            const bool accesses = op->accesses != 0;
            cases.push_back({fmt::format("{:#x}, {}, {}, 0, {}", op->word, accesses ? op->n : 31,
                                         accesses ? op->m : 31, op->kind == InstructionClass::store ? 1 : 0),
                             aarch64::disassemble(*op)});
        }
    }
    EXPECT_GT(cases.size(), 12000U);
    expect_same_as_qemu(cortex_a72, cases);
}

TEST_F(CortexA72, TakesExceptionsAndInterruptsAsQemuDoes) {
    const ArmProject project(cortex_a72, with_main(R"(
        isovp_enable_line(ISOVP_TIMER_LINE);
        isovp_enable_line(3);
        ISOVP_GIC(0x400) = 0x80000000;
        ISOVP_GIC(0xf00) = 2 << 24 | 3;
        isovp_set_timer(0);
        isovp_unmask_interrupts();
        while (seen < 2) {}
        ISOVP_SYSTEM_WRITE(vbar_el1, table);
        __asm__ volatile("svc #7; brk #9; udf #0; ldxr x0, [%0]" :: "r"(0x40000001L) : "x0", "x9", "x10", "x11", "memory");
        for (int i = 0; i < 4; ++i) printf("%x\n", syndromes[i]);)",
                                                   R"(
        volatile int seen;
        unsigned syndromes[4], *next = syndromes;
        void IRQ_Handler(void) {
            const unsigned line = isovp_claim();
            printf("line %u at priority %x\n", line, (unsigned)ISOVP_GIC(0x10014));
            ISOVP_SYSTEM_WRITE(cntv_ctl_el0, 0);
            isovp_complete(line);
            ++seen;
        }
        extern char table[];
        __asm__(".pushsection .text.table, \"ax\"; .balign 2048; table: .skip 0x200; ldr x9, =next; ldr x10, [x9]; mrs x11, esr_el1;"
                "str w11, [x10], #4; str x10, [x9]; lsr x11, x11, #26; cmp x11, #0x15; beq 1f; mrs x9, elr_el1; add x9, x9, #4;"
                "msr elr_el1, x9; 1: eret; .ltorg; .popsection");)"));
    project.build();
    const Outcome ours = project.run();
    EXPECT_EQ(ours.exit_code, 0) << ours.err;
    EXPECT_EQ(ours.out, project.run_on_qemu().out);
}

// The expected cycles follow from the latencies and intervals that docs/arm.md lists.
TEST_F(CortexA72, SequencesTakeWhatTheirPipesAndLatenciesAllow) {
    const std::vector<std::pair<std::string, double>> sequences = {
        {"add x1, x1, x2", 1},         {"add x1, x2, x3", 0.5},
        {"mul x1, x1, x2", 5},         {"mul x1, x2, x3; umulh x4, x2, x3", 7},
        {"ldr x1, [sp]", 1},           {"umlal v0.2d, v1.2s, v2.2s", 1},
        {"add v0.2d, v0.2d, v1.2d", 3}};
    std::string body = "isovp_start_cycle_counter();\nuint64_t before, after;\n";
    for (const auto& sequence : sequences) {
        body += fmt::format(
            R"(__asm__ volatile("isb; mrs %0, pmccntr_el0; .rept 200; {}; .endr; isb; mrs %1, pmccntr_el0" : "=&r"(before), "=r"(after) :: "x1", "x4", "v0");)"
            R"(printf("%d ", (int)(after - before));)",
            sequence.first);
    }
    const ArmProject project(cortex_a72, with_main(body));
    project.build();
    std::istringstream printed(project.run().out);
    for (const auto& [code, cycles] : sequences) {
        double measured = 0;
        printed >> measured;
        EXPECT_NEAR(measured, 200 * cycles, 6) << code;
    }
}

TEST_F(CortexA72, AnInstructionOutsideTheSubsetStopsTheRunWithItsName) {
    const ArmProject project(cortex_a72,
                             with_main(R"(__asm__ volatile(".arch_extension aes; aese v0.16b, v1.16b");)"));
    expect_ending(run_scenario(project.build()), 3, "the firmware uses aese");
}

TEST_F(CortexA72, TheLeakCheckFollowsFlagsAndTheHalvesOfVectors) {
    const auto leaks = [](const std::string& code) {
        const ArmProject project(cortex_a72,
                                 with_main("ISOVP_SECRET(key, 8); __asm__ volatile(\"ldr q0, [%0]; " + code +
                                               "; cbz x1, 1f; 1:\" :: \"r\"(key) : \"x1\", \"v0\", \"cc\");",
                                           "uint64_t key[2] = {5, 6};"));
        return isovp({"leak", project.build()}).exit_code;
    };
    EXPECT_EQ(leaks("mov x1, v0.d[1]"), 0);
    EXPECT_EQ(leaks("mov x1, v0.d[0]"), 1);
    EXPECT_EQ(leaks("addv s0, v0.4s; fmov x1, d0; cmp x1, #3; cset x1, eq"), 1);
}

}  // namespace
}  // namespace isovp::testing
