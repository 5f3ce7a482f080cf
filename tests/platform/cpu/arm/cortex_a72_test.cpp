// The Cortex-A72 and its board, against QEMU and against the published costs.
#include <regex>

#include "platform/cpu/aarch64/system_registers.h"
#include "tests/support/cores.h"

namespace isovp::testing {
namespace {

class CortexA72 : public ::testing::Test {
protected:
    void SetUp() override {
        if (!cortex_a72.usable()) GTEST_SKIP() << "needs aarch64-linux-gnu-gcc and qemu-system-aarch64";
    }

    static ProjectFiles with_main(const std::string& body, const std::string& before = "") {
        return {{"main.c", "#include <isovp.h>\n#include <isovp/interrupts.h>\n#include <stdio.h>\n" +
                               before + "\nint main(void) {\n" + body + "\nreturn 0;\n}\n"},
                traps_header()};
    }

    static std::pair<std::string, std::string> traps_header() {
        return {"traps.h", firmware_source("aarch64/traps.h")};
    }
};

TEST_F(CortexA72, TakesExceptionsAndInterruptsAsQemuDoes) {
    expect_as_on_qemu(cortex_a72, with_main(R"(
        isovp_enable_line(ISOVP_TIMER_LINE);
        isovp_enable_line(3);
        ISOVP_GIC(0x400) = 0x80000000;
        ISOVP_GIC(0xf00) = 2 << 24 | 3;
        isovp_set_timer(0);
        isovp_unmask_interrupts();
        while (seen < 2) {}
        ISOVP_SYSTEM_WRITE(vbar_el1, table);
        __asm__ volatile("svc #7; brk #9; udf #0; ldxr x0, [%0]"
                         :: "r"(0x40000001L) : "x0", "x9", "x10", "x11", "memory");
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
        __asm__(".pushsection .text.table, \"ax\"; .balign 2048; table: .skip 0x200;"
                "ldr x9, =next; ldr x10, [x9]; mrs x11, esr_el1; str w11, [x10], #4; str x10, [x9];"
                "lsr x11, x11, #26; cmp x11, #0x15; beq 1f; mrs x9, elr_el1; add x9, x9, #4;"
                "msr elr_el1, x9; 1: eret; .ltorg; .popsection");)"));
}

TEST_F(CortexA72, TheGicAndTheUartAnswerAsOnQemu) {
    const std::string printed = expect_as_on_qemu(
        cortex_a72, {{"main.c", firmware_source("aarch64/gic_and_uart.c")}, traps_header()});
    EXPECT_THAT(printed, HasSubstr("FIQ 5\npending 0\npending 2\n"));
    EXPECT_THAT(printed, HasSubstr("took 287"));
}

// The flags and the interrupt are as Arm's manual of the PL011 has them. QEMU 7.2 has no loopback.
TEST_F(CortexA72, TheUartFillsUpLoopsBackAndLetsItsInterruptBeCleared) {
    const CoreProject project(cortex_a72, with_main(R"(
        volatile uint32_t* const uart = (uint32_t*)0x09000000;
        enum { DR = 0, FR = 6, LCR_H = 11, CR = 12, RIS = 15, ICR = 17 };
        while (isovp_time() < 10000) {}
        const unsigned without_fifo = uart[FR];
        uart[LCR_H] = 0x10;
        const unsigned with_fifo = uart[FR], raised = uart[RIS];
        uart[ICR] = 0x10;
        const unsigned first = uart[DR], cleared = uart[RIS];
        uart[CR] |= 0x80;
        uart[DR] = '>';
        const unsigned looped = uart[DR], emptied = uart[FR];
        uart[CR] &= ~0x80;
        printf("%x %x %x %x %c%c%c %x", without_fifo, with_fifo, raised, cleared, first, looped,
               uart[DR], emptied);)"));
    const Outcome outcome =
        isovp({"run", project.build(), "--quiet", "--set", "uart.input=abc", "--set", "uart.baud=1000000"});
    EXPECT_EQ(outcome.out, ">c0 80 10 0 a>b 90") << outcome.err;
}

TEST_F(CortexA72, TheAlignmentCheckAndTheMmuForbidWhatTheyDoOnQemu) {
    const std::string printed = expect_as_on_qemu(
        cortex_a72, {{"main.c", firmware_source("aarch64/memory_controls.c")}, traps_header()});
    EXPECT_THAT(printed, HasSubstr("str xzr, [%0, #8]: 9600004f 40011008"));
}

TEST_F(CortexA72, EachSystemRegisterHasQemusRightsAndFirstValue) {
    // These tell of what the model lacks or adds, or change as the program runs. In CCSIDR, QEMU 10 gives
    // the data cache four ways, where the chip and QEMU 7.2 have two.
    const std::regex differs(
        "ID_AA64PFR0.*|ID_AA64ISAR0.*|ID_ISAR5.*|ID_DFR0.*|PMCEID.*|CNT.*(CT|VAL|FRQ)_EL0|"
        "NZCV|ELR_EL1|SPSR_EL1|ESR_EL1|CCSIDR_EL1");
    std::string body = "ISOVP_SYSTEM_WRITE(vbar_el1, test_vectors);\nuint64_t value;\n";
    std::vector<cpu::aarch64::SystemRegister> tried(cpu::aarch64::system_registers.begin(),
                                                    cpu::aarch64::system_registers.end());
    tried.push_back({"reserved", cpu::aarch64::system_number(3, 0, 0, 7, 7)});
    tried.push_back({"HCR_EL2", cpu::aarch64::system_number(3, 4, 1, 1, 0)});
    for (const cpu::aarch64::SystemRegister& one : tried) {
        body += fmt::format(
            R"(value = 0; TRY("mov x1, #0; .inst {:#x}; str x1, [%0]", &value); TRY("mov x1, %0; .inst {:#x}", value);)"
            R"(printf("{} %lx\n", value * {:d});)",
            0xd5200001 | one.number << 5, 0xd5000001 | one.number << 5, one.name,
            !std::regex_match(std::string(one.name), differs));
    }
    EXPECT_THAT(expect_as_on_qemu(cortex_a72, with_main(body, "#include \"traps.h\"")),
                HasSubstr("CLIDR_EL1 a200023"));
}

TEST_F(CortexA72, TheDataCacheTellsOfTwoWaysAnd32KiB) {
    const CoreProject project(cortex_a72, with_main(R"(
        const unsigned geometry = ISOVP_SYSTEM_READ(ccsidr_el1);
        const unsigned ways = (geometry >> 3 & 0x3ff) + 1, sets = (geometry >> 13 & 0x7fff) + 1;
        printf("%u %u\n", ways, ways * sets * (16 << (geometry & 7)));)"));
    project.build();
    EXPECT_EQ(project.run().out, "2 32768\n");
}

// QEMU 7.2 has neither check, so the syndromes are from Arm's manual.
TEST_F(CortexA72, AMisalignedStackPointerAndAMisalignedAccessToADeviceTrap) {
    const CoreProject project(cortex_a72, with_main(R"(
        ISOVP_SYSTEM_WRITE(vbar_el1, test_vectors);
        TRY("sub sp, sp, %0; ldr x1, [sp]; add sp, sp, %0", 8);
        TRY("sub sp, sp, %0; ldr x1, [sp]; add sp, sp, %0", 16);
        TRY("str x1, [sp, #-8]!; ldr x1, [sp]; add sp, sp, #8", 0);
        TRY("ldr w1, [%0]", 0x09000022);
        ISOVP_SYSTEM_WRITE(sctlr_el1, ISOVP_SYSTEM_READ(sctlr_el1) & ~8);
        TRY("sub sp, sp, %0; ldr x1, [sp]; add sp, sp, %0", 8);
        TRY("ldr w1, [%0]", 0x40000002);
        TRY("mrs x2, sctlr_el1; bic x1, x2, #1; msr sctlr_el1, x1; isb; ldr w1, [%0]; msr sctlr_el1, x2; isb",
            0x40000002);)",
                                                    "#include \"traps.h\""));
    project.build();
    EXPECT_EQ(std::regex_replace(project.run().out, std::regex(".*: "), ""),
              "9a000000 0\n0 0\n9a000000 0\n96000021 9000022\n0 0\n0 0\n96000021 40000002\n");
}

TEST_F(CortexA72, ThePerformanceMonitorCountsFiltersAndOverflows) {
    const CoreProject project(cortex_a72, with_main(R"(
        ISOVP_SYSTEM_WRITE(pmevtyper1_el0, 8);
        ISOVP_SYSTEM_WRITE(pmselr_el0, 2);
        ISOVP_SYSTEM_WRITE(pmxevcntr_el0, 0xffffffff);
        ISOVP_SYSTEM_WRITE(pmccfiltr_el0, 1U << 31);
        ISOVP_SYSTEM_WRITE(pmcntenset_el0, 0x80000006);
        ISOVP_SYSTEM_WRITE(pmcr_el0, 1);
        for (int i = 0; i < 3; ++i) ISOVP_SYSTEM_WRITE(pmswinc_el0, 4);
        uint64_t before, after;
        __asm__ volatile("mrs %0, pmevcntr1_el0; .rept 99; nop; .endr; mrs %1, pmevcntr1_el0"
                         : "=r"(before), "=r"(after));
        printf("%lu %lu %lu %lu", after - before, ISOVP_SYSTEM_READ(pmevcntr2_el0),
               ISOVP_SYSTEM_READ(pmovsclr_el0), isovp_cycles());)"));
    project.build();
    EXPECT_EQ(project.run().out, "100 2 4 0");
}

TEST_F(CortexA72, AControlThatTheModelCannotObeyStopsTheRunWithItsName) {
    const CoreProject project(cortex_a72, with_main(R"(
        if (mode == 0) __asm__ volatile(".arch_extension aes; aese v0.16b, v1.16b");
        if (mode == 1) ISOVP_SYSTEM_WRITE(sctlr_el1, 1 << 25);
        if (mode == 2) ISOVP_SYSTEM_WRITE(mdscr_el1, 1 << 13);
        if (mode == 3) ISOVP_SYSTEM_WRITE(pmintenset_el1, 1);
        ISOVP_SYSTEM_WRITE(pmevtyper0_el0, 3);
        ISOVP_SYSTEM_WRITE(pmcntenset_el0, 1);
        if (mode == 4) ISOVP_SYSTEM_WRITE(pmcr_el0, 1);
        ((volatile uint64_t*)ISOVP_SYSTEM_READ(ttbr0_el1))[2] = 0x40000405;
        __asm__ volatile("tlbi vmalle1; isb");
        if (mode == 5) return *(volatile int*)0x80000010;)",
                                                    "ISOVP_INPUT uint8_t mode;"));
    const std::string image = project.build();
    const Words names = {"aese",
                         "big-endian data",
                         "debug exceptions",
                         "the interrupt of the performance monitor",
                         "an event of the performance monitor",
                         "the MMU to translate 0x80000010 to 0x40000010"};
    for (std::size_t mode = 0; mode < names.size(); ++mode)
        expect_ending(run_scenario(image, {fmt::format("input.mode={:02x}", mode)}), 3,
                      "the firmware uses " + names[mode]);
}

// The expected cycles follow from the latencies and intervals that docs/models/cpu-timing.md lists.
TEST_F(CortexA72, SequencesTakeWhatTheirPipesAndLatenciesAllow) {
    const std::vector<std::pair<std::string, double>> sequences = {
        {"add x1, x1, x2", 1},         {"add x1, x2, x3", 0.5},
        {"mul x1, x1, x2", 5},         {"mul x1, x2, x3; umulh x4, x2, x3", 7},
        {"ldr x1, [sp]", 1},           {"umlal v0.2d, v1.2s, v2.2s", 1},
        {"add v0.2d, v0.2d, v1.2d", 3}};
    std::string body = "isovp_start_cycle_counter();\nuint64_t before, after;\n";
    for (const auto& sequence : sequences) {
        body += fmt::format(
            R"(__asm__ volatile("isb; mrs %0, pmccntr_el0; .rept 200; {}; .endr; isb; mrs %1, pmccntr_el0")"
            R"( : "=&r"(before), "=r"(after) :: "x1", "x4", "v0");)"
            R"(printf("%d ", (int)(after - before));)",
            sequence.first);
    }
    const CoreProject project(cortex_a72, with_main(body));
    project.build();
    std::istringstream printed(project.run().out);
    for (const auto& [code, cycles] : sequences) {
        double measured = 0;
        printed >> measured;
        EXPECT_NEAR(measured, 200 * cycles, 6) << code;
    }
}

TEST_F(CortexA72, TheLeakCheckFollowsFlagsAndTheHalvesOfVectors) {
    const auto leaks = [](const std::string& code) {
        const CoreProject project(cortex_a72,
                                  with_main("ISOVP_SECRET(key, 8); __asm__ volatile(\"ldr q0, [%0]; " + code +
                                                "; cbz x1, 1f; 1:\" :: \"r\"(key) : \"x1\", \"v0\", \"cc\");",
                                            "uint64_t key[2] = {5, 6};"));
        return isovp({"leak", project.build()}).exit_code;
    };
    EXPECT_EQ(leaks("add v0.4s, v0.4s, v0.4s; fmul v0.2d, v0.2d, v0.2d; mov x1, v0.d[1]"), 0);
    EXPECT_EQ(leaks("fmul d0, d0, d0; mrs x1, fpsr"), 1);
    EXPECT_EQ(leaks("mov x1, v0.d[0]"), 1);
    for (const std::string hint : {"prfm pldl1keep, [x1]", "prfm pldl1keep, [%0, x1]", "dc cvau, x1"})
        EXPECT_EQ(leaks("fmov x1, d0; " + hint + "; mov x1, #0"), 1) << hint;
    EXPECT_EQ(leaks("addv s0, v0.4s; fmov x1, d0; cmp x1, #3; cset x1, eq"), 1);
}

}  // namespace
}  // namespace isovp::testing
