// Interrupts, the timer, the UART, semihosting and tohost, as firmware sees them.
#include <random>

#include "tests/support/cross.h"
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

class Devices : public ::testing::TestWithParam<std::string> {
protected:
    static unsigned xlen() { return GetParam() == "ibex" ? 32 : 64; }

    static Outcome run(int mode, Words settings = {}) {
        settings.push_back(fmt::format("input.mode=[{}]", mode));
        Outcome outcome = run_scenario(ISOVP_BUILD "/tests/devices." + GetParam() + ".elf", settings);
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        return outcome;
    }
};

INSTANTIATE_TEST_SUITE_P(Cores, Devices, ::testing::ValuesIn(cores),
                         [](const auto& test) { return test.param; });

TEST_P(Devices, InterruptsGiveOneReportAtAnyQuantumOnBothEngines) {
    const auto with = [](const std::string& engine, const std::string& quantum) {
        return run(0, {"cpu.engine=" + engine, "simulation.quantum_us=" + quantum,
                       "coprocessor.frequency_mhz=55.8", "cpu.frequency_mhz=197"});
    };
    const Outcome first = with("interpreter", "1");
    EXPECT_EQ(text_at(first, "/config/cpu/core"), GetParam());
    EXPECT_GT(number_at(first, "/cpu/sleep_cycles"), 0);
    EXPECT_GT(number_at(first, "/coprocessor/operations/mul"), 100);
    EXPECT_EQ(figures(with("interpreter", "5000")), figures(first));
    EXPECT_EQ(figures(with("translator", "1")), figures(first));
    EXPECT_EQ(figures(with("translator", "5000")), figures(first));
}

TEST_P(Devices, WfiSkipsTimeAndWakesWithoutATrap) {
    const Outcome outcome = run(1);
    EXPECT_NEAR(number_at(outcome, "/time_s"), 100, 1e-4);
    EXPECT_LT(number_at(outcome, "/cpu/instructions"), 1000);
}

TEST_P(Devices, TheUartInterruptsWhenItIsEmptyAndWhenAByteArrives) {
    EXPECT_EQ(run(2).err, "!");
    const Scratch scratch;
    const Outcome outcome =
        run(3, {"uart.input=abc", "uart.input_file=" + scratch.write("in", "DE."), "uart.baud=100000"});
    EXPECT_EQ(outcome.err, "ABCde\x0e");
    EXPECT_NEAR(number_at(outcome, "/time_s"), 6e-4, 5e-6);
}

TEST(Uart, TakesItsInputFromAPipe) {
    const std::string script = R"(printf ab. | "$1/bin/isovp" run "$1/tests/devices.rocket.elf" "${@:2}")";
    const Outcome outcome = run_program({"bash", "-c", script, "bash", ISOVP_BUILD, "-q", "--set",
                                         "input.mode=03", "--set", "uart.input_file=/dev/stdin"});
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.out, "AB\x0e");
}

TEST_P(Devices, ThePlicOrdersByPriorityAndThreshold) { EXPECT_EQ(run(4).exit_code, 0); }

TEST_P(Devices, ThePlicClaimsBelowItsThresholdAndCompletesOnlyEnabledSources) {
    EXPECT_EQ(run(5).exit_code, 0);
}

TEST_P(Devices, SemihostingGivesConsoleArgumentsClockAndExitButNoFile) {
    const Scratch scratch;
    const std::string source = fmt::format(R"(
        #include <stdio.h>
        #include <time.h>
        int main(int argc, char** argv) {{
            while (clock() < 2000) {{}}
            printf("%s %c %s\n", argv[argc - 1], getchar(), fopen("{}", "r") ? "file" : "none");
            return 7;
        }})",
                                           scratch.write("private", "text"));
    const Outcome outcome = run_scenario(cross_compile(scratch, "main.c", source, xlen(), with_semihosting),
                                         {"workload.arguments=one two", "uart.input=x"});
    expect_ending(outcome, 1, "exited with 7: two x none");
    EXPECT_NEAR(number_at(outcome, "/time_s"), 0.002, 0.0003);
}

// The handler skips whatever traps, and the registers point at every device.
TEST_P(Devices, RandomBytesAsCodeEndInAnExitATrapOrTheLimit) {
    const Scratch scratch;
    std::mt19937 random(15);
    const std::array places = {0x02000000U, 0x02004000U, 0x0200bff8U, 0x04000000U, 0x04000020U, 0x04200000U,
                               0x0c000000U, 0x0c200000U, 0x10000000U, 0x80000100U, 0x87fffffcU};
    for (int program = 0; program < 12; ++program) {
        std::string source =
            ".option norvc\n.global _start\n_start: la t0, 1f; csrw mtvec, t0; li t0, -1; csrw mie, t0; j "
            "2f\n"
            "1: csrrw t0, mepc, t0; addi t0, t0, 4; csrrw t0, mepc, t0; mret\n2:\n";
        for (int i = 0; i < 3000; ++i) {
            if (i % 10 == 0)
                source += fmt::format("li x{}, {}\n", 1 + random() % 31, places[random() % places.size()]);
            const std::array<std::uint32_t, 6> opcodes = {0x03, 0x23, 0x2f, 0x0b, 0x73, 0x33};
            const std::uint32_t word = random();
            source += fmt::format(
                ".word {}\n",
                i % 100 == 99 ? word : (word & 0x00cff000) | (word & 0x600) | opcodes[random() % 6]);
        }
        const std::string image = cross_compile(scratch, "wild.S", source + "j 2b\n", xlen(), bare);
        const auto run_on = [&](const std::string& engine) {
            return run_scenario(
                image, {"cpu.engine=" + engine, "coprocessor.link=custom", "simulation.max_time_s=0.001"});
        };
        EXPECT_EQ(figures(run_on("translator")), figures(run_on("interpreter"))) << program;
    }
}

TEST_P(Devices, AStoreToTohostEndsTheRun) {
    const Scratch scratch;
    const auto ending_with = [&](int value) {
        const std::string source = fmt::format(
            ".option norelax\n.global _start, tohost\n_start: li a0, {}; la a1, tohost; sw a0, -4(a1); sw "
            "a0, 8(a1); j 1f\n"
            "1: sw a0, (a1); ebreak\n.data\n.dword 0\ntohost: .dword 0, 0\n",
            value);
        return run_scenario(cross_compile(scratch, "main.S", source, xlen(), bare),
                            {"cpu.engine=translator"});
    };
    EXPECT_EQ(ending_with(1).exit_code, 0);
    expect_ending(ending_with(2 * 5 + 1), 1, "exited with 5");
}

}  // namespace
}  // namespace isovp::testing
