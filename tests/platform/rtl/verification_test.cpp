// A user's multiplier is checked as a verification engineer would check it. Each fault that is planted in
// elastic_multiplier.sv must fail, and the module without one must pass.
#include <regex>

#include "platform/scenario/loader.h"
#include "platform/scenario/rtl_settings.h"
#include "tests/support/number.h"
#include "tests/support/outcome.h"
#include "tests/support/waveform.h"

namespace isovp::testing {
namespace {

class ElasticMultiplier : public ::testing::Test {
protected:
    enum Planted { none, unreset_flag, unreset_valid, hazard, no_stall, drowsy, corner, rare };

    /// The fault's file is named through the working folder, so that all tests share one build.
    std::string scenario(Planted fault) const {
        scratch.write("fault.hex", "\xEF\xBB\xBF// as some editors save it\r\n" + std::to_string(fault));
        return scratch.write("s.toml", R"(extends = "sike-toy"
            workload.operation = "keygen"
            [multiplier]
            kind = "rtl"
            sources = [")" ISOVP_SOURCE R"(/tests/rtl/elastic_multiplier.sv"]
            top = "elastic_multiplier"
            handshake = "valid-ready"
            form = "plain"
            ports.a = "op__a"
            defines.FAULT_FILE = '"/proc/self/cwd/fault.hex"')");
    }

    void SetUp() override { std::filesystem::current_path(scratch.path()); }

    Outcome measure(Planted fault, const Words& more = {}) const {
        return isovp(Words{"measure", scenario(fault), "--json", "-"} + more);
    }

    /// Runs the command at the end of a failure's message, and reads the waveform that it writes.
    Waveform reproduce(const Outcome& failure) const {
        const std::string message = text_at(failure, "/message");
        std::istringstream command(message.substr(message.rfind(": isovp ") + 8));
        const Outcome again = isovp(Words(std::istream_iterator<std::string>(command), {}));
        EXPECT_EQ(again.exit_code, 1) << again.err;
        return Waveform(content_of(scratch.path("failure.vcd")));
    }

    void expect_wrong_result_in_waveform(const Outcome& failure) const {
        const std::string message = text_at(failure, "/message");
        std::smatch wrong;
        ASSERT_TRUE(std::regex_search(message, wrong, std::regex("RTL gives (0x[0-9a-f]+)"))) << message;
        const Waveform waveform = reproduce(failure);
        std::vector<Number> results;
        for (const auto& [time, digits] : waveform.digits.at("soc.multiplier0_rtl.y")) {
            Number& value = results.emplace_back(0);
            for (const char digit : digits) value = 2 * value + (digit - '0');
        }
        EXPECT_THAT(results, ::testing::Contains(Number(wrong[1].str()))) << message;
    }

    Scratch scratch;
};

TEST_F(ElasticMultiplier, WithoutAFaultItPassesFromAnySeed) {
    const Outcome run = run_scenario(scenario(none));
    EXPECT_EQ(run.exit_code, 0) << run.err;
    EXPECT_GT(number_at(run, "/rtl/corner_cases"), 400);
    const Outcome few = measure(none, {"--count", "1"});
    ASSERT_EQ(few.exit_code, 0) << few.err;
    EXPECT_EQ(number_at(few, "/multiply/latency"), 3);
    EXPECT_EQ(number_at(few, "/multiply/interval"), 1);
    EXPECT_EQ(number_at(few, "/multiply/utilisation"), 1);
    EXPECT_EQ(number_at(measure(none, {"--count", "1001"}), "/rtl/results_checked"),
              number_at(few, "/rtl/results_checked") + 1000);
    for (const std::string seed : {"0", "2", "2147483647"})
        EXPECT_EQ(measure(none, {"--seed", seed}).exit_code, 0);
    expect_bad_input(isovp({"measure", "sike-toy", "--count", "5"}), "--count is for --vectors");
}

TEST_F(ElasticMultiplier, BothARunAndAMeasurementFindWhatNoFirmwareShows) {
    for (const auto& [fault, message] : {std::pair(unreset_flag, "RTL gives 0x"),
                                         {unreset_valid, "though no product is under way"},
                                         {hazard, "RTL gives 0x"},
                                         {no_stall, "does not keep its result"},
                                         {drowsy, "after a long rest"}}) {
        SCOPED_TRACE(fault);
        for (const std::string seed : {"workload.seed=1", "workload.seed=2"}) {
            expect_ending(run_scenario(scenario(fault), {seed}), 1, message);
            const Outcome measured = measure(fault, {"--set", seed});
            EXPECT_EQ(measured.exit_code, 1);
            EXPECT_THAT(measured.err, HasSubstr(message));
        }
    }
}

TEST_F(ElasticMultiplier, ARunAndAMeasurementFindACornerThatRandomOperandsMiss) {
    const Outcome run = run_scenario(scenario(corner));
    expect_ending(run, 1, "driven alone");
    expect_wrong_result_in_waveform(run);
    const Outcome outcome = measure(corner, {"--count", "1"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("product of 0x[0-9a-f]*f{16} and 0x[0-9a-f]*f{16} "));
}

TEST_F(ElasticMultiplier, AFailuresCommandWritesAWaveformWithTheWrongResult) {
    const Outcome under_firmware = run_scenario(scenario(rare));
    expect_ending(under_firmware, 1, "waveform: isovp run ");
    expect_wrong_result_in_waveform(under_firmware);

    const Outcome under_stress = run_scenario(scenario(drowsy));
    expect_ending(under_stress, 1, "waveform: isovp measure ");
    expect_wrong_result_in_waveform(under_stress);

    expect_wrong_result_in_waveform(measure(rare, {"--count", "20000", "--seed", "7"}));
}

TEST_F(ElasticMultiplier, ItsInputsIncludeTheFileThatItReads) {
    setenv("ISOVP_CACHE", ISOVP_BUILD "/cache", 1);
    const auto inputs = [&](Planted fault) { return rtl_inputs(load_settings(scenario(fault), {})); };
    const RtlInputs first = inputs(none);
    EXPECT_TRUE(first.complete);
    EXPECT_EQ(first.files, Texts{"/proc/self/cwd/fault.hex"});
    EXPECT_NE(inputs(hazard).digest, first.digest);
    EXPECT_EQ(inputs(none).digest, first.digest);
}

}  // namespace
}  // namespace isovp::testing
