// `measure`, and whole runs on every kind of multiplier.
#include "tests/support/number.h"
#include "tests/support/outcome.h"
#include "tests/support/waveform.h"

namespace isovp::testing {
namespace {

Outcome measured(const std::string& scenario, const Words& settings = {}, const Words& more = {}) {
    return isovp(Words{"measure", scenario, "--quiet", "--json", "-"} + more + set_options(settings));
}

// Jeon and Jeon's timing diagram.
TEST(Measure, Ffm2HasThePublishedPipeline) {
    const Scratch scratch;
    const Outcome outcome =
        measured("jeon-ffm2-p751", {"coprocessor.frequency_mhz=1000"}, {"--vcd", scratch.path("t.vcd")});
    const std::vector<std::array<int, 3>> in_product_result = {
        {0, 43, 50}, {5, 50, 57}, {50, 93, 100}, {55, 100, 107}};
    for (std::size_t i = 0; i < in_product_result.size(); ++i) {
        const std::string product = fmt::format("/pipeline/{}/", i);
        EXPECT_EQ(number_at(outcome, product + "start"), in_product_result[i][0]);
        EXPECT_EQ(number_at(outcome, product + "phases/0/end"), in_product_result[i][1]);
        EXPECT_EQ(number_at(outcome, product + "done"), in_product_result[i][2]);
    }
    EXPECT_EQ(number_at(outcome, "/multiply/interval"), 25);
    EXPECT_EQ(number_at(outcome, "/area/dsp"), 576);
    const Waveform::Changes busy =
        Waveform(content_of(scratch.path("t.vcd"))).signals.at("soc.multiplier.multiplier0_busy");
    EXPECT_EQ(Waveform::Changes(busy.begin(), busy.find(57'000)),
              (Waveform::Changes{{0, 1}, {5000, 2}, {55'000, 3}}));
    EXPECT_THAT(isovp({"measure", "jeon-ffm2-p751"}).out,
                HasSubstr("1111----------222222----------33-----------PPPPPPP"));
}

TEST(Measure, TimingFollowsThePrimeAndTheSettings) {
    const auto timing = [](const Words& settings) {
        const Outcome outcome = measured("koziel-systolic-p751", settings);
        return std::pair(number_at(outcome, "/multiply/latency"), number_at(outcome, "/multiply/interval"));
    };
    EXPECT_EQ(timing({}), std::pair(100.0, 69.0));
    EXPECT_EQ(timing({"multiplier.ways=2"}), std::pair(100.0, 34.5));
    EXPECT_EQ(timing({"falu.multipliers=3"}), std::pair(100.0, 23.0));
    EXPECT_EQ(timing({"field.prime=2^216*3^137-1"}), std::pair(3.0 * 19 + 4, 2.0 * 19 + 5));
    EXPECT_EQ(timing({"multiplier.kind=generic", "multiplier.interval=3", "falu.multipliers=8"}),
              std::pair(16.0, 1.0));
}

TEST(Measure, ComputesOnAnyPrimeWhateverTheProtocol) {
    const Outcome outcome =
        measured("sikep434", {"field.prime=101", "multiplier.kind=systolic"}, {"--operands", "0x32, 60"});
    EXPECT_EQ(outcome.json().at("result"),
              boost::json::parse(R"({"product": "0x47", "sum": "0x9", "difference": "0x5b"})"));
    expect_bad_input(measured("sikep434", {"field.prime=101"}, {"--operands", "101,1"}),
                     "must be from 0 to p - 1");
    expect_bad_input(measured("sikep434", {}, {"--operands", "7"}), "write two numbers");
    expect_bad_input(measured("sikep434", {"field.prime=561"}), "not an odd prime");
    expect_bad_input(measured("sikep434", {"field.prime=2^2203-1"}), "at most 2048 bits");
    expect_bad_input(measured("csidh512", {"multiplier.kind=radix"}),
                     "radix needs a prime of the form 2^a*3^b - 1; this prime suits montgomery, systolic, "
                     "barrett, ffm2, generic");
    expect_bad_input(measured("tian-sikep751", {"multiplier.digits=50"}), "multiplier.digits cannot be 50");
}

TEST(Measure, VectorsHoldTheRawWordsWithTheEdgeCasesFirst) {
    const Scratch scratch;
    measured("sikep434", {"field.prime=2^127-1"}, {"--vectors", scratch.path("v.hex")});
    const Number p = (Number(1) << 127) - 1;
    std::istringstream lines(content_of(scratch.path("v.hex")));
    std::vector<std::array<Number, 5>> vectors;
    for (std::string line; std::getline(lines, line);) {
        if (line.rfind("//", 0) == 0) continue;
        ASSERT_EQ(line.size(), 5 * 33 - 1U);
        std::array<Number, 5>& words = vectors.emplace_back();
        for (std::size_t i = 0; i < words.size(); ++i) words[i] = Number("0x" + line.substr(33 * i, 32));
    }
    ASSERT_EQ(vectors.size(), 256U);
    EXPECT_EQ(vectors[3][0], 0);
    EXPECT_EQ(vectors[3][1], p - 2);  // −1, times 2^128 = 2
    for (const auto& [a, b, product, sum, difference] : vectors) {
        EXPECT_EQ(2 * product % p, a * b % p);
        EXPECT_EQ(sum, (a + b) % p);
        EXPECT_EQ(difference, reduced(a - b, p));
    }
}

TEST(Clock, MaxIsTheEstimateAndAHigherSettingIsFlagged) {
    const Outcome fastest = run_scenario("sike-toy", {"coprocessor.frequency_mhz=MAX"});
    const double mhz = number_at(fastest, "/max_frequency_mhz");
    EXPECT_EQ(number_at(fastest, "/config/coprocessor/frequency_mhz"), mhz);
    EXPECT_THAT(fastest.out, ::testing::Not(HasSubstr("above the estimated")));
    EXPECT_THAT(isovp({"run", "sike-toy", "--set", fmt::format("coprocessor.frequency_mhz={}", mhz + 1)}).err,
                HasSubstr("above the estimated"));
    const auto with_wide_words = [](const std::string& stages) {
        return number_at(measured("sike-toy", {"power.technology=fpga7", "multiplier.word_bits=64", stages}),
                         "/max_frequency_mhz");
    };
    EXPECT_GT(with_wide_words("multiplier.stages=2"), with_wide_words("multiplier.stages=1"));
}

TEST(Area, IsCountedFromTheStructureAndSumsOverTheModules) {
    const Outcome outcome =
        run_scenario("csidh512", {"simulation.max_time_s=1e-6", "falu.multipliers=3", "ram.slots=500"});
    EXPECT_EQ(number_at(outcome, "/area/by_module/multiplier/dsp"),
              3 * 2 * 16 * 4);  // two rows of 16 words, each 2 × 2 blocks
    EXPECT_EQ(number_at(outcome, "/area/by_module/ram/memory_bits"), 2 * 500 * 512);
    const boost::json::value area = outcome.json().at("area");
    for (const char* measure : {"dsp", "flip_flops", "luts", "memory_bits", "gates"}) {
        std::int64_t sum = 0;
        for (const auto& module : area.at("by_module").as_object())
            sum += module.value().at(measure).as_int64();
        EXPECT_EQ(area.at(measure), sum);
    }
}

class EveryKind : public ::testing::TestWithParam<std::string> {};

TEST_P(EveryKind, RunsTheProtocolsUnchangedAndNeverBeatsTheLowerBound) {
    for (const std::string set : {"sike-toy", "csidh-toy"}) {
        const std::string secret = output(run_scenario(set), "shared_secret");
        for (const std::string& partition : partitions) {
            const Outcome outcome = run_scenario(
                set, {"multiplier.kind=" + GetParam(), "workload.partition=" + partition,
                      "falu.multipliers=2", partition == "curve" ? "ram.count=1" : "ram.count=2"});
            if (set == "csidh-toy" && outcome.err.find("needs a prime of the form") != std::string::npos)
                continue;
            EXPECT_EQ(output(outcome, "shared_secret"), secret);
            const boost::json::value report = outcome.json();
            for (const auto& step : report.at("schedules").as_array())
                EXPECT_LE(step.at("lower_bound").as_int64(), step.at("cycles").as_int64()) << step;
            for (const auto& routine : report.at("routines").as_array()) {
                if (routine.at("name") != "chain3" && routine.at("name") != "isogeny") continue;
                EXPECT_LE(routine.at("lower_bound").as_int64(), routine.at("cycles").as_int64());
                EXPECT_GT(3 * routine.at("lower_bound").as_int64(), routine.at("cycles").as_int64());
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Designs, EveryKind, ::testing::ValuesIn(kinds),
                         [](const auto& test) { return test.param; });

TEST(Scheduler, TheLadderStepAndTheEvaluationsAreWithinATenthOfTheirBound) {
    int checked = 0;
    for (const char* set : {"sikep751", "csidh512"}) {
        for (int multipliers = 1; multipliers <= 8; ++multipliers) {
            const boost::json::value report =
                run_scenario(set, {"simulation.max_time_s=1e-9", "workload.partition=curve",
                                   fmt::format("falu.multipliers={}", multipliers)})
                    .json();
            for (const auto& step : report.at("schedules").as_array()) {
                const boost::json::string& name = step.at("name").as_string();
                if (name != "ladder_step" && name != "gather_for_all" && !name.starts_with("evaluate"))
                    continue;
                EXPECT_LE(10 * step.at("cycles").as_int64(), 11 * step.at("lower_bound").as_int64())
                    << multipliers << step;
                ++checked;
            }
        }
    }
    EXPECT_EQ(checked, 8 * 8);
}

// With one product at a time it would be under a half. The inversion and each chain's end are serial.
TEST(Scheduler, AnInterleavedMultiplierStaysFed) {
    for (const char* design : {"jeon-ffm2-p751", "koziel-systolic-p751"}) {
        const Outcome outcome = run_scenario(design, {"workload.operation=keygen", "multiplier.ways=2"});
        EXPECT_GT(number_at(outcome, "/coprocessor/utilisation/multiplier0"), 0.85) << design;
    }
}

}  // namespace
}  // namespace isovp::testing
