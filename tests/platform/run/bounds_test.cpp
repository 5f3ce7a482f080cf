// Limits are where the manual says, signals end every state, and sleep is free.
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "tests/support/outcome.h"
#include "tests/support/project.h"

namespace isovp::testing {
namespace {

std::string repeated(const std::string& text, int times) {
    std::string result;
    while (times-- > 0) result += text;
    return result;
}

Outcome compile(const std::string& routines) {
    const Scratch scratch;
    return isovp(
        {"compile", "--out", scratch.path(), scratch.write("m.routines", "const p = 7\n" + routines)});
}

TEST(Limits, OfTheRoutineLanguageAreExact) {
    const auto in_step = [](const std::string& body) {
        return compile("step f(inout y: fp, n: int) { " + body + " }");
    };
    for (const int excess : {0, 1}) {
        const int nested = 63 + excess;  // inside the step's own braces
        const int chained = 256 + excess;
        for (const std::string& body :
             {"y = y" + repeated(" + y", chained), "y = " + repeated("-", chained) + "y",
              "if n { }" + repeated(" else if n { }", chained),
              "y = " + repeated("(", nested) + "y" + repeated(")", nested),
              "y = " + repeated("fp(", nested) + "y" + repeated(")", nested),
              repeated("if n { ", nested) + repeated("}", nested)})
            EXPECT_EQ(in_step(body).exit_code, 2 * excess) << body;
    }
}

TEST(Limits, LargeTablesAreRefusedBeforeTheyFillTheMemory) {
    std::string tables = "const b = 2^16383\n";
    for (int i = 0; i < 14; ++i) tables += fmt::format("const t{} = [b for i in 0..65535]\n", i);
    expect_bad_input(compile(tables), "m.routines:3:13: the constants and tables take more than 64 MiB");
}

TEST(Limits, OfAScenarioCountOnlyTheDotsOfKeys) {
    const Scratch scratch;
    const auto show = [&](const std::string& text) { return isovp({"show", scratch.write("s.toml", text)}); };
    const std::string dots(6000, '.');
    for (const std::string& value : {'"' + dots + '"', "\"\\\"" + dots + '"', "'" + dots + "'",
                                     R"("""")" + dots + R"("""")", "'' # " + dots})
        EXPECT_EQ(show("description = " + value).exit_code, 0) << value.substr(0, 8);
    EXPECT_EQ(show("sweep.cpu.frequency_mhz = [" + repeated("1.5, ", 30'000) + "]").exit_code, 0);
    EXPECT_EQ(isovp({"show", "sike-toy", "--set", "description=" + dots}).exit_code, 0);
    expect_bad_input(show("\n" + repeated("a.", 500'000) + "a = 1"),
                     "s.toml:2: a key may have at most 16 parts");
    std::string many;
    for (int i = 0; i < 100'000; ++i) many += fmt::format("[t{}]\n", i);
    expect_bad_input(show(many), "s.toml:20001: the keys may have at most");
}

/// A program that ignored the signal would hang until the test's time limit.
Outcome interrupted(const Words& arguments) {
    return isovp(arguments, [](int process) {
        // Bit 1 of the mask is SIGINT.
        const auto catches_it = [&] {
            const std::string status = content_of(fmt::format("/proc/{}/status", process));
            return (std::stoull(status.substr(status.find("SigCgt:") + 7), nullptr, 16) & 2) != 0;
        };
        while (!catches_it()) usleep(1000);
        usleep(100'000);
        kill(process, SIGINT);
    });
}

TEST(CtrlC, EndsEveryWait) {
    const Scratch scratch;
    const std::string pipe = scratch.path("pipe");
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    EXPECT_EQ(interrupted({"run", "sike-toy", "--json", pipe}).exit_code, 3);
    EXPECT_EQ(interrupted({"show", pipe}).exit_code, 3);
    // Now it has a writer that writes nothing, and a reader that reads nothing.
    std::FILE* both_ends = std::fopen(pipe.c_str(), "r+");
    EXPECT_EQ(interrupted({"run", "sike-toy", "--set", "uart.input_file=" + pipe}).exit_code, 3);
    EXPECT_EQ(interrupted({"sweep", "sike-toy", "--vary", "ram.count=1,2", "--out", scratch.path("s"),
                           "--set", "uart.input_file=" + pipe})
                  .exit_code,
              3);
    EXPECT_EQ(
        interrupted({"run", "csidh512", "--commit-log", pipe, "--json", scratch.path("r.json")}).exit_code,
        3);
    std::fclose(both_ends);
}

TEST(CtrlC, EndsACommandThatOnlyComputes) {
    const Outcome outcome =
        interrupted({"measure", "csidh1024", "--vectors", "/dev/null", "--count", "1000000"});
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("stopped by a signal"));
}

Project sleeper(const std::string& before) {
    return Project(R"(
        #include <isovp/interrupts.h>
        static fp x ISOVP_SLOTS;
        int main(void) {
            slot_set(isovp_slot(&x), (const uint8_t[]){5}, 1);
            )" + before +
                       R"(;
            isovp_set_timer(900000ULL * ISOVP_MTIME_HZ);
            ISOVP_CSR_SET(mie, ISOVP_TIMER_INTERRUPT);
            isovp_sleep();
        })",
                   "const p = 101\ntask forever(inout x: fp) { while 1 { x = x * x } }");
}

TEST(CtrlC, EndsALongSleepBesideABusyCoprocessor) {
    const Outcome outcome = interrupted(
        {"run", sleeper("forever(&x)").build(), "--set", "simulation.max_time_s=1e6", "--json", "-"});
    expect_ending(outcome, 3, "interrupted by Ctrl-C");
    EXPECT_LT(number_at(outcome, "/time_s"), 1000);
    EXPECT_LE(number_at(outcome, "/cpu/sleep_cycles") + number_at(outcome, "/cpu/stall_cycles"),
              number_at(outcome, "/cpu/cycles"));
}

/// The energy that the rows add up to. No power may be negative.
double energy_in(const std::string& csv) {
    EXPECT_THAT(csv, ::testing::Not(HasSubstr(",-")));
    std::istringstream rows(csv.substr(csv.find('\n')));
    double energy = 0;
    double start = 0;
    double stop = 0;
    double power = 0;
    char comma = 0;
    for (std::string rest; rows >> start >> comma >> stop >> comma >> power >> rest;)
        energy += power * (stop - start);
    return energy;
}

// Ten days are billions of samples, which would never end within the test's time limit.
TEST(Sampling, CostsNothingInSleepOrBetweenSlowCycles) {
    const Project project = sleeper("");
    const auto path = [&](const char* name) { return project.scratch.path(name); };
    const Words outputs = {"--vcd", path("t.vcd"), "--html", path("p.html"), "--power", path("p.csv")};
    const Outcome asleep = run_scenario(project.build(), {"simulation.max_time_s=1e6"}, outputs);
    EXPECT_NEAR(number_at(asleep, "/time_s"), 900000, 1);
    EXPECT_NEAR(energy_in(content_of(path("p.csv"))) / number_at(asleep, "/energy_j/total"), 1, 1e-6);
    EXPECT_EQ(run_scenario(
                  project.build(),
                  {"simulation.max_time_s=1e6", "power.interval_us=1", "trace.clocks=true", "trace.max_mb=1"},
                  outputs)
                  .exit_code,
              0);
    const Outcome slow = run_scenario(
        "sike-toy",
        {"simulation.max_time_s=1e6", "cpu.frequency_mhz=0.001", "coprocessor.frequency_mhz=0.001"}, outputs);
    EXPECT_NEAR(energy_in(content_of(path("p.csv"))) / number_at(slow, "/energy_j/total"), 1, 1e-6);
}

TEST(Sampling, GivesTheSameTraceOfASleepWithAnyQuantum) {
    const auto trace = [](const char* quantum) {
        const std::string image = ISOVP_BUILD "/examples/timer.elf";
        return isovp({"run", image, "-q", "--vcd", "-", "--set", quantum}).out;
    };
    EXPECT_EQ(trace("simulation.quantum_us=0.7"), trace("simulation.quantum_us=3000"));
}

TEST(Sampling, GivesNoNegativePower) {
    const Outcome outcome = isovp({"run", "sike-toy", "-q", "--power", "-", "--set",
                                   "power.data_dependent=true", "--set", "power.technology=asic180", "--set",
                                   "power.interval_us=0.013", "--set", "simulation.max_time_s=3e-4"});
    EXPECT_GT(energy_in(outcome.out), 0);
}

}  // namespace
}  // namespace isovp::testing
