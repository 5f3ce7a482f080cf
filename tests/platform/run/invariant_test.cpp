// The three invariants of docs/models/architecture.md, and the sums that a report must keep.
#include <csignal>
#include <random>
#include <thread>

#include "tests/support/outcome.h"
#include "tests/support/waveform.h"

namespace isovp::testing {
namespace {

namespace json = boost::json;

double sum_of(const json::value& parts) {
    double sum = 0;
    for (const auto& part : parts.as_object()) sum += part.value().to_number<double>();
    return sum;
}

void expect_consistent(const Outcome& outcome) {
    const json::value report = outcome.json();
    const double energy = number_at(outcome, "/energy_j/total");
    EXPECT_NEAR(sum_of(report.at_pointer("/energy_j/by_module")), energy, 1e-12 * energy);
    EXPECT_NEAR(sum_of(report.at_pointer("/energy_j/by_kind")), energy, 1e-12 * energy);
    EXPECT_NEAR(number_at(outcome, "/power_w/average") * number_at(outcome, "/time_s"), energy,
                1e-12 * energy);
    EXPECT_EQ(sum_of(report.at_pointer("/coprocessor/controller_cycles")),
              number_at(outcome, "/coprocessor/elapsed_cycles"));
    double routine_cycles = 0;
    for (const auto& routine : report.at("routines").as_array())
        routine_cycles += routine.at("cycles").to_number<double>();
    EXPECT_EQ(routine_cycles, number_at(outcome, "/coprocessor/cycles"));
    EXPECT_LE(number_at(outcome, "/regions/0/time_s"), number_at(outcome, "/time_s"));
}

/// The coprocessor must run at 200 MHz.
void expect_trace_of(const Outcome& outcome, const std::string& path) {
    const Waveform waveform(content_of(path));
    EXPECT_EQ(waveform.end, std::llround(number_at(outcome, "/time_s") * 1e12));
    EXPECT_EQ(waveform.time_high("soc.controller.busy"), 5000 * number_at(outcome, "/coprocessor/cycles"));
    const double energy = number_at(outcome, "/energy_j/total");
    EXPECT_NEAR(waveform.integral("soc.power.total_w"), energy, 1e-6 * energy);
}

class SameFigures : public ::testing::TestWithParam<std::tuple<std::string, std::string, std::string>> {};

TEST_P(SameFigures, WithAnyQuantumTracedOrNotWithDmiOrNot) {
    const Scratch scratch;
    const auto run = [&](Words settings, const Words& more = {}) {
        const auto& [scenario, partition, limit] = GetParam();
        settings.insert(settings.end(), {"workload.partition=" + partition, "simulation.max_time_s=" + limit,
                                         "workload.operation=keygen", "coprocessor.frequency_mhz=155.8",
                                         "cpu.frequency_mhz=97", "falu.multipliers=2", "trace.detail=full",
                                         "trace.stop_s=0.002"});
        return run_scenario(scenario, settings, more);
    };
    const Outcome plain = run({});
    expect_consistent(plain);
    EXPECT_EQ(figures(run({"simulation.dmi=false", "cpu.engine=interpreter"})), figures(plain));
    EXPECT_EQ(figures(run({"simulation.quantum_us=0.01"}, {"--vcd", scratch.path("a.vcd")})), figures(plain));
    EXPECT_EQ(figures(run({"simulation.quantum_us=100000"}, {"--vcd", scratch.path("b.vcd")})),
              figures(plain));
    EXPECT_TRUE(content_of(scratch.path("a.vcd")) == content_of(scratch.path("b.vcd")));
}

INSTANTIATE_TEST_SUITE_P(Invariants, SameFigures,
                         ::testing::Combine(::testing::Values("csidh-toy", "sike-toy"),
                                            ::testing::ValuesIn(partitions),
                                            ::testing::Values("600", "0.0012345")));

// Without DMI nothing is remembered, and every operation goes through the bus and the issue rules.
TEST(Invariants, RememberedTimingIsThatOfTheRulesOnAnyDesign) {
    const std::vector<Words> choices = {
        {"multiplier.kind=montgomery", "multiplier.kind=systolic", "multiplier.kind=ffm2",
         "multiplier.kind=generic"},
        {"falu.multipliers=1", "falu.multipliers=2", "falu.multipliers=5"},
        {"falu.adders=1", "falu.adders=2", "falu.adders=3"},
        {"falu.add_latency=1", "falu.add_latency=2", "falu.add_latency=19"},
        {"falu.correction_extra=0", "falu.correction_extra=0", "falu.correction_extra=0",
         "falu.correction_extra=1"},
        {"ram.count=1", "ram.count=2"},
        {"ram.latency=0", "ram.latency=1", "ram.latency=3"},
        {"coprocessor.overlap=true", "coprocessor.overlap=true", "coprocessor.overlap=false"},
        {"coprocessor.queue_depth=1", "coprocessor.queue_depth=8"},
        {"cpu.frequency_mhz=13", "cpu.frequency_mhz=200"},
        {"workload.partition=controller", "workload.partition=curve", "workload.partition=field"},
        {"simulation.quantum_us=1", "simulation.quantum_us=10000"}};
    std::mt19937 random(21);
    for (int design = 0; design < 80; ++design) {
        const std::string scenario = design % 2 == 0 ? "sike-toy" : "csidh-toy";
        Words settings;
        for (const Words& values : choices) settings.push_back(values[random() % values.size()]);
        const Outcome remembered = run_scenario(scenario, settings);
        ASSERT_EQ(remembered.exit_code, 0) << remembered.err;
        settings.emplace_back("simulation.dmi=false");
        ASSERT_EQ(figures(remembered), figures(run_scenario(scenario, settings)))
            << scenario << ::testing::PrintToString(settings);
    }
}

TEST(Invariants, FiguresFollowTheHardwareAndNotAnyTable) {
    const auto run = [](const std::string& setting) {
        return run_scenario("sike-toy", {"multiplier.kind=generic", "coprocessor.overlap=false",
                                         "workload.operation=keygen", setting});
    };
    // Without overlap, each use of the multiplier takes its whole latency, on top of a cost that stays the
    // same.
    const auto rest = [](const Outcome& outcome, double latency) {
        double uses = 0;
        for (const std::string operation : {"mul", "enter", "leave"})
            uses += number_at(outcome, "/coprocessor/operations/" + operation);
        return (number_at(outcome, "/coprocessor/cycles") - uses * latency) / uses;
    };
    EXPECT_NEAR(rest(run("multiplier.latency=1000"), 1000), rest(run("multiplier.latency=3000"), 3000), 0.1);

    const Outcome fast = run("cpu.frequency_mhz=200");
    const Outcome slow = run_scenario(
        "sike-toy", {"multiplier.kind=generic", "coprocessor.overlap=false", "workload.operation=keygen",
                     "cpu.frequency_mhz=50", "coprocessor.frequency_mhz=50"});
    EXPECT_DOUBLE_EQ(number_at(slow, "/time_s"), 4 * number_at(fast, "/time_s"));
    EXPECT_DOUBLE_EQ(number_at(slow, "/energy_j/by_kind/dynamic"),
                     number_at(fast, "/energy_j/by_kind/dynamic"));
    EXPECT_DOUBLE_EQ(number_at(slow, "/energy_j/by_kind/leakage"),
                     4 * number_at(fast, "/energy_j/by_kind/leakage"));
}

TEST(Invariants, MemoryDoesNotGrowWithSimulatedTime) {
    setenv("ASAN_OPTIONS", "quarantine_size_mb=0", 1);  // or a build with sanitizers would keep what is freed
    const auto expect_flat = [](const std::string& scenario, const std::string& setting, double limit,
                                const Words& more) {
        const auto peak = [&](double seconds) {
            const Outcome outcome =
                run_scenario(scenario, {setting, fmt::format("simulation.max_time_s={}", seconds)}, more);
            EXPECT_EQ(outcome.exit_code, 3);
            return outcome.peak_kib;
        };
        EXPECT_LT(peak(10 * limit), peak(limit) + 2048) << scenario << " " << setting;
    };
    expect_flat("csidh512", "workload.partition=controller", 0.02,
                {"--vcd", "/dev/null", "--html", "/dev/null"});
    expect_flat("csidh512", "trace.detail=full", 0.003,
                {"--vcd", "/dev/null", "--set", "trace.max_mb=1e4", "--set", "power.interval_us=10"});
    expect_flat("csidh512", "workload.partition=field", 0.1, {});
    expect_flat(ISOVP_BUILD "/tests/misbehave.elf", "input.mode=09", 0.0002, {});
}

TEST(Stops, ATimeLimitInsideOneLongCommandLeavesAWholeReportAndTrace) {
    const Scratch scratch;
    const Outcome outcome =
        run_scenario("sikep751", {"simulation.max_time_s=0.002"}, {"--vcd", scratch.path("t.vcd")});
    expect_ending(outcome, 3, "raise simulation.max_time_s");
    EXPECT_EQ(number_at(outcome, "/time_s"), 0.002);
    EXPECT_EQ(text_at(outcome, "/regions/1/name"), "keygen");
    expect_consistent(outcome);
    expect_trace_of(outcome, scratch.path("t.vcd"));
}

TEST(Stops, CtrlCLeavesAWholeReportAndTrace) {
    const Scratch scratch;
    const auto interrupt_once_it_traces = [&](int process) {
        const auto tracing = [&] {
            const std::string traffic = content_of(fmt::format("/proc/{}/io", process));
            return std::stoull(traffic.substr(traffic.find("wchar:") + 6)) > 100'000;
        };
        for (int i = 0; i < 20000 && !tracing(); ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        kill(process, SIGINT);
    };
    const Outcome outcome =
        isovp({"run", "csidh512", "--json", "-", "--vcd", scratch.path("t.vcd")}, interrupt_once_it_traces);
    expect_ending(outcome, 3, "Ctrl-C");
    expect_consistent(outcome);
    expect_trace_of(outcome, scratch.path("t.vcd"));
}

}  // namespace
}  // namespace isovp::testing
