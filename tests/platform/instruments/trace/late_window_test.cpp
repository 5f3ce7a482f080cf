// A window late in a run, before and after which the coprocessor runs without its probes.
#include "tests/support/outcome.h"
#include "tests/support/waveform.h"

namespace isovp::testing {
namespace {

// The coprocessor's clock has 200 MHz.
constexpr std::uint64_t window_start_ps = 5'000'000'000;
constexpr std::uint64_t remembered_ps = std::uint64_t{100'000} * 5000;

class LateWindow : public ::testing::TestWithParam<Words> {
protected:
    /// A slow multiplier keeps a trace of a million cycles small.
    static Outcome run(const Words& settings, const Words& options) {
        return run_scenario("sikep434",
                            Words{"coprocessor.frequency_mhz=200", "multiplier.rows=1",
                                  "multiplier.word_bits=16", "simulation.max_time_s=0.008"} +
                                GetParam() + settings,
                            options);
    }

    static std::pair<Outcome, Waveform> traced_from(const std::string& start_s) {
        const Scratch scratch;
        Outcome outcome = run({"trace.start_s=" + start_s, "trace.stop_s=0.0051", "trace.detail=full"},
                              {"--vcd", scratch.path("t.vcd")});
        return {std::move(outcome), Waveform(content_of(scratch.path("t.vcd")))};
    }
};

TEST_P(LateWindow, HoldsTheValuesOfTheWholeTraceAndChangesNoFigure) {
    const Waveform whole = traced_from("0").second;
    const auto [outcome, late] = traced_from("0.005");
    EXPECT_GT(late.digits.at("soc.multiplier.multiplier0_result").size(), 3U);
    for (const auto& [name, changes] : whole.digits) {
        const auto first = changes.upper_bound(window_start_ps);
        Waveform::Texts expected(first, changes.end());
        expected[window_start_ps] = std::prev(first)->second;
        Waveform::Texts found = late.digits.at(name);
        if (found.begin()->second == "x") {
            EXPECT_LT(std::prev(first)->first, window_start_ps - remembered_ps) << name;
            found.begin()->second = expected.begin()->second;
            // The first value after an unknown one is written even if it is the old one.
            if (found.size() > 1 && std::next(found.begin())->second == found.begin()->second)
                found.erase(std::next(found.begin()));
        }
        EXPECT_TRUE(found == expected) << name;
    }
    const Outcome plain = run({}, {});
    for (const char* figures : {"coprocessor", "energy_j"})
        EXPECT_EQ(outcome.json().at(figures), plain.json().at(figures)) << figures;
}

INSTANTIATE_TEST_SUITE_P(Designs, LateWindow,
                         ::testing::Values(Words{"falu.multipliers=2", "workload.driver=sleep"},
                                           Words{"workload.partition=field"}));

TEST(LateTrace, DataIsUnknownOnlyWhileTheCoprocessorHasLongBeenIdle) {
    const Scratch scratch;
    run_scenario("sike-toy", {"cpu.frequency_mhz=0.01", "trace.start_s=0.002", "trace.stop_s=0.0021"},
                 {"--vcd", scratch.path("t.vcd")});
    const Waveform idle(content_of(scratch.path("t.vcd")));
    EXPECT_EQ(idle.digits_at("soc.falu.adder0_a", idle.start), "x");
    EXPECT_EQ(idle.digits_at("soc.falu.adder0_busy", idle.start), "0");
    EXPECT_EQ(idle.digits_at("soc.ram.window_slot", idle.start), "0");
}

}  // namespace
}  // namespace isovp::testing
