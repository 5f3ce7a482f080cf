// Users' multipliers in Verilog. The expected bytes and cycles come from the kind `generic`, with the timing
// that the module's text states.
#include "tests/support/manual.h"
#include "tests/support/outcome.h"
#include "tests/support/waveform.h"

namespace isovp::testing {
namespace {

const std::string example_scenario = ISOVP_SOURCE "/examples/rtl_multiplier/scenario.toml";

class MultiplierRtlTest : public ::testing::Test {
protected:
    /// Each line of `more` is a setting of the multiplier.
    std::string scenario(const std::string& more = "") const {
        const std::string factor = more.find("plain") == std::string::npos ? "r_bits = 102\n" : "";
        return scratch.write("s.toml", R"(extends = "sike-toy"
            workload.operation = "keygen"
            [multiplier]
            kind = "rtl"
            sources = [")" ISOVP_SOURCE R"(/tests/rtl/multipliers.sv"]
            top = "multipliers"
            parameters = { N = 102 }
            )" + factor + more);
    }

    static Outcome generic(unsigned latency, unsigned interval, const Words& more = {}) {
        Words settings = {"workload.operation=keygen", "multiplier.kind=generic",
                          fmt::format("multiplier.latency={}", latency),
                          fmt::format("multiplier.interval={}", interval)};
        settings.insert(settings.end(), more.begin(), more.end());
        return run_scenario("sike-toy", settings);
    }

    static double products_of(const Outcome& outcome) {
        return number_at(outcome, "/coprocessor/operations/mul") +
               number_at(outcome, "/coprocessor/operations/enter") +
               number_at(outcome, "/coprocessor/operations/leave");
    }

    void expect_timing(const std::string& more, unsigned latency, unsigned interval,
                       const Words& settings = {}) const {
        SCOPED_TRACE(more);
        const Outcome rtl = run_scenario(scenario(more), settings);
        const Outcome model = generic(latency, interval, settings);
        ASSERT_EQ(output(rtl, "public_key"), output(model, "public_key"));
        EXPECT_EQ(number_at(rtl, "/time_s"), number_at(model, "/time_s"));
        EXPECT_EQ(number_at(rtl, "/rtl/results_checked"), products_of(model));
        const Outcome measured = isovp({"measure", scenario(more), "--json", "-"});
        EXPECT_EQ(number_at(measured, "/multiply/latency"), latency);
        EXPECT_EQ(number_at(measured, "/multiply/interval"), interval);
    }

    Scratch scratch;
};

TEST_F(MultiplierRtlTest, EachHandshakeGivesTheModulesTiming) {
    expect_timing("", 5, 1);
    expect_timing("", 5, 1, {"falu.multipliers=2"});
    expect_timing("form = 'plain'\nports.result = 'y_plain'", 5, 1);
    expect_timing("handshake = 'fixed'\nlatency = 5\ninterval = 2", 5, 2);
    expect_timing(
        "handshake = 'valid-ready'\nports = { in_valid = 'paced_valid', in_ready = 'paced_ready', out_valid "
        "= 'done' }",
        5, 3);
    expect_timing(
        "handshake = 'reset-start'\nreset_active = 'low'\nports = { reset = 'rst_n', done = 'held_done', "
        "result = 'y_held' }",
        7, 8);
}

TEST_F(MultiplierRtlTest, ALatencyMayDependOnTheData) {
    const Outcome varying = run_scenario(scenario("handshake = 'valid-ready'\nports.result = 'y_varying'"));
    const Outcome fast = generic(3, 3);
    ASSERT_EQ(output(varying, "public_key"), output(fast, "public_key"));
    EXPECT_GT(number_at(varying, "/coprocessor/cycles"), 1.1 * number_at(fast, "/coprocessor/cycles"));
    EXPECT_LT(number_at(varying, "/coprocessor/cycles"),
              0.9 * number_at(generic(6, 6), "/coprocessor/cycles"));
}

TEST_F(MultiplierRtlTest, TheLeakCheckPassesOnlyALatencyThatIsAlwaysTheSame) {
    EXPECT_EQ(isovp({"leak", scenario("check = 100")}).exit_code, 0);
    const Outcome varying =
        isovp({"leak", scenario("check = 100\nhandshake = 'valid-ready'\nports.result = 'y_varying'")});
    EXPECT_EQ(varying.exit_code, 1);
    EXPECT_THAT(varying.err, HasSubstr("takes 3 to 6 cycles"));
}

TEST_F(MultiplierRtlTest, APowerTestDoesNotPassTracesThatAWrongProductHasCutShort) {
    const Outcome outcome =
        isovp({"leak", scenario("ports.result = 'y_plain'"), "--tvla", "20", "--fixed-only"});
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("a run ended before its window did: the multiplier's RTL gives"));
}

TEST_F(MultiplierRtlTest, AfterTheCheckedProductsTheModelGoesOnAlone) {
    const Outcome outcome = run_scenario(scenario("check = 100"));
    EXPECT_EQ(number_at(outcome, "/rtl/results_checked"), 100);
    EXPECT_EQ(number_at(outcome, "/time_s"), number_at(generic(5, 1), "/time_s"));
}

TEST_F(MultiplierRtlTest, PlantedFaultsAreCaught) {
    const Outcome unreduced = run_scenario(scenario("ports.result = 'y_unreduced'"));
    expect_ending(unreduced, 1, "a final subtraction is missing");
    EXPECT_THAT(
        unreduced.err,
        ::testing::ContainsRegex(
            R"(gives 0x[0-9a-f]+, but the model 0x[0-9a-f]+.*product of 0x[0-9a-f]+ and 0x[0-9a-f]+ starts in cycle [0-9]+, )"));
    expect_ending(run_scenario(scenario("handshake = 'fixed'\nlatency = 4")), 1, "check multiplier.latency");
    expect_ending(run_scenario(scenario("ports.result = 'y_disturbed'")), 1, "when products overlap");
    expect_ending(run_scenario(scenario("ports.done = 'never'\ntimeout_cycles = 500")), 3,
                  "has not raised 'never' in 500 cycles");
    expect_ending(run_scenario(scenario("ports.start = 'start_finish'")), 3,
                  "$finish at " ISOVP_SOURCE "/tests/rtl/multipliers.sv:");
    expect_ending(run_scenario(scenario("ports.start = 'start_fatal'")), 3, "a planted assertion");
    EXPECT_EQ(isovp({"measure", scenario("ports.result = 'y_plain'")}).exit_code, 1);
}

TEST_F(MultiplierRtlTest, ADifferenceNamesTheLineOfTheRoutine) {
    const std::string message = text_at(run_scenario(scenario("ports.result = 'y_disturbed'")), "/message");
    const std::string place = message.substr(message.find(", at ") + 5);
    const std::size_t colon = place.find(':');
    std::istringstream source(content_of(ISOVP_SOURCE "/sw/routines/" + place.substr(0, colon)));
    std::string line;
    for (int left = std::stoi(place.substr(colon + 1)); left > 0; --left) std::getline(source, line);
    EXPECT_NE(line.find_first_of("*^"), std::string::npos) << message << "\n" << line;
}

TEST_F(MultiplierRtlTest, MistakesInTheSettingsAreNamed) {
    const auto refused = [&](const std::string& more, const std::string& message) {
        expect_bad_input(run_scenario(scenario(more)), message);
    };
    refused("ports.done = 'finished'", "has no output 'finished'");
    refused("ports.done = 'y'", "must name a single bit");
    refused("ports.a = 'start'", "has 1 bits, but this prime needs 102");
    refused("handshake = 'reset-start'", "multiplier.ports.reset");
    refused("handshake = 'fixed'", "needs multiplier.latency");
    refused("latency = 5", "only for the handshake fixed");
    refused("defines.'a b' = 1", "is not a name in Verilog");
    expect_bad_input(run_scenario("sike-toy", {"multiplier.kind=rtl"}), "needs multiplier.sources");

    const Outcome broken = run_scenario(
        scenario(),
        {"multiplier.sources=" + scratch.write("broken.sv", "module multipliers;\nwire wire;\nendmodule\n")});
    EXPECT_EQ(broken.exit_code, 2);
    EXPECT_THAT(broken.err, HasSubstr("broken.sv:2"));
    EXPECT_THAT(broken.err, HasSubstr("Correct that"));
}

TEST_F(MultiplierRtlTest, ShowPrintsAScenarioThatRuns) {
    const Outcome shown = isovp({"show", scenario()});
    EXPECT_EQ(figures(run_scenario(scratch.write("shown.toml", shown.out))),
              figures(run_scenario(scenario())));
}

TEST_F(MultiplierRtlTest, ASweepRunsIt) {
    const Outcome sweep = isovp({"sweep", scenario(), "--vary", "multiplier.ports.result=y,y_unreduced",
                                 "--out", scratch.path("sweep")});
    const std::string results = content_of(scratch.path("sweep/results.csv"));
    EXPECT_THAT(results, HasSubstr("y,passed")) << sweep.err;
    EXPECT_THAT(results, HasSubstr("y_unreduced,failed"));
}

TEST_F(MultiplierRtlTest, TheWaveformHasTheModulesOwnSignals) {
    const Outcome outcome = run_scenario(scenario(), {}, {"--vcd", scratch.path("t.vcd")});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    const Waveform waveform(content_of(scratch.path("t.vcd")));
    constexpr double period_ps = 5000;
    EXPECT_EQ(waveform.time_high("soc.multiplier0_rtl.takes") / period_ps, products_of(outcome));
    EXPECT_EQ(waveform.signals.at("soc.multiplier0_rtl.done").upper_bound(0)->first,
              waveform.signals.at("soc.multiplier0_rtl.takes").upper_bound(0)->first + 5 * period_ps);
}

TEST_F(MultiplierRtlTest, OnlyAChangeCompilesAgain) {
    const std::string source = scratch.write("my rtl/delay.sv", R"(`include "stages.svh"
        module delay #(parameter P = 0) (input clk, input [127:0] a, b, output [127:0] y);
            reg [127:0] stages[`STAGES + `MORE];
            always @(posedge clk) begin
                stages[0] <= 256'(a) * 256'(b) % P;
                for (int i = 1; i < `STAGES + `MORE; i++) stages[i] <= stages[i - 1];
            end
            assign y = stages[`STAGES + `MORE - 1];
        endmodule)");
    const auto measure = [&](unsigned stages) {
        scratch.write("headers/stages.svh", fmt::format("`define STAGES {}\n", stages));
        Words command = {"measure", "sike-toy"};
        for (const std::string& setting :
             Words{"kind=rtl", "sources=" + source, "top=delay", "handshake=fixed", "latency=3", "form=plain",
                   "parameters.P=p", "defines.MORE=1", "include_dirs=" + scratch.path("headers")})
            command.insert(command.end(), {"--set", "multiplier." + setting});
        command.insert(command.end(), {"--set", "multiplier.interval=1"});
        return isovp(command);
    };
    const auto compiles = HasSubstr("Compiling the module delay");
    const Outcome first = measure(2);
    EXPECT_EQ(first.exit_code, 0) << first.err;
    EXPECT_THAT(first.err, compiles);
    EXPECT_THAT(measure(2).err, ::testing::Not(compiles));
    const Outcome changed = measure(3);
    EXPECT_THAT(changed.err, compiles);
    EXPECT_EQ(changed.exit_code, 1);
}

TEST(MultiplierRtlExample, RunsAWholeExchangeAsTheManualSays) {
    expect_in_manual("guides/your-rtl.md", "example", "```toml\n" + content_of(example_scenario) + "```\n");
    const Outcome rtl = run_scenario(example_scenario);
    const Outcome model = run_scenario(
        "sikep434", {"multiplier.kind=generic", "multiplier.latency=16", "multiplier.interval=16"});
    EXPECT_EQ(output(rtl, "shared_secret"), output(model, "shared_secret"));
    EXPECT_EQ(number_at(rtl, "/time_s"), number_at(model, "/time_s"));
}

}  // namespace
}  // namespace isovp::testing
