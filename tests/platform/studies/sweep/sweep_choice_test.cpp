// Sweeps over kinds and whole scenarios, and which of their designs may be chosen.
#include <set>

#include "platform/studies/sweep/results.h"
#include "tests/support/sweep_outcome.h"

namespace isovp::testing {
namespace {

using ::testing::ElementsAre;
using SweepChoice = SweepTest;

TEST_F(SweepChoice, AKindsOwnAxisMultipliesOnlyItsPoints) {
    const Outcome outcome = sweep({"sike-toy", "--vary", "multiplier.systolic.ways=1,2", "--vary",
                                   "multiplier.kind=barrett,systolic,ffm2", "--vary",
                                   "multiplier.ffm2.ways=1..3", "--vary", "multiplier.radix.rows=1,2"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("multiplier.radix.rows is left out"));
    EXPECT_THAT(column(rows(), "multiplier.kind"),
                ElementsAre("barrett", "systolic", "systolic", "ffm2", "ffm2", "ffm2"));
    EXPECT_THAT(column(rows(), "multiplier.systolic.ways"), ElementsAre("", "1", "2", "", "", ""));
    EXPECT_THAT(column(rows(), "multiplier.ffm2.ways"), ElementsAre("", "", "", "1", "2", "3"));
    const Outcome single = run_scenario("sike-toy", {"multiplier.kind=ffm2", "multiplier.ways=3"});
    EXPECT_EQ(reproduce(rows().back()).json().at("config"), single.json().at("config"));
    EXPECT_EQ(rows().back().at("bound_by"), text_at(single, "/bound_by"));
}

TEST(SweepParts, PointsOfEachKindHaveEveryCombinationOnceAndSeedsShareADesign) {
    const DesignSpace space("sike-toy", load_scenario("sike-toy"), {"multiplier.barrett.stages=4"},
                            {"multiplier.ffm2.ways=1..3", "workload.seed=1..5", "multiplier.stages=1,2",
                             "multiplier.kind=montgomery,ffm2,barrett", "multiplier.montgomery.stages=3..6"});
    ASSERT_EQ(space.designs(), 4U + 3 * 2 + 1);
    ASSERT_EQ(space.size(), 5 * space.designs());
    std::set<std::string> commands;
    for (std::size_t design = 0; design < space.designs(); ++design) {
        for (std::size_t seed = 0; seed < space.seeds(); ++seed) {
            const std::size_t point = space.point_of(design, seed);
            EXPECT_EQ(space.design_of(point), design);
            EXPECT_EQ(space.label(point, 1), std::to_string(seed + 1));
            for (const std::size_t axis : space.design_axes())
                EXPECT_EQ(space.label(point, axis), space.label(space.point_of(design), axis));
            commands.insert(space.command(point));
        }
    }
    EXPECT_EQ(commands.size(), space.size());
}

TEST_F(SweepChoice, AScenarioThatIsADesignGivesWayToEachValueOfExtends) {
    const std::string two = scratch.write("two.toml", "extends = 'sike-toy'\nfalu.multipliers = 2");
    for (const std::string& scenario : {std::string("csidh-toy"), two}) {
        ASSERT_EQ(sweep({scenario, "--vary", fmt::format("extends={},sike-toy", two)}).exit_code, 0);
        EXPECT_EQ(reproduce(rows().at(0)).json().at("config"), run_scenario(two).json().at("config"));
        EXPECT_EQ(reproduce(rows().at(1)).json().at("config"), run_scenario("sike-toy").json().at("config"));
    }
    expect_bad_input(sweep({"sike-toy", "--vary", "extends=sike-toy,sike-tox"}),
                     "--vary extends: 'sike-tox'");
}

TEST_F(SweepChoice, AStudyKeepsItsOwnSettingsOverEachValueOfExtends) {
    scratch.write("study/dual.toml", "extends = 'sike-toy'\nmultiplier.kind = 'systolic'");
    const std::string study = scratch.write("study/study.toml", R"(falu.adders = 3
[sweep]
extends = ["dual.toml", "csidh-toy"]
multiplier.systolic.ways = [1, 2]
)");
    ASSERT_EQ(sweep({study}).exit_code, 0);
    ASSERT_THAT(column(rows(), "extends"), ElementsAre("dual.toml", "dual.toml", "csidh-toy"));
    for (const Row& row : rows()) {
        const Outcome single = reproduce(row);
        EXPECT_EQ(number_at(single, "/config/falu/adders"), 3);
        EXPECT_EQ(boost::json::parse(content_of(out + "/" + row.at("report"))).at("config"),
                  single.json().at("config"));
    }
    EXPECT_EQ(text_at(reproduce(rows().back()), "/config/workload/protocol"), "csidh-toy");
    sweep({study, "--set", "extends=" + scratch.path("study/dual.toml")});
    EXPECT_EQ(rows().size(), 2U);
}

TEST_F(SweepChoice, APartBringsItsRoomItsTechnologyAndTheHighestClock) {
    // On p434, a systolic multiplier has 2 DSP blocks for each of its 19 digits of 24 bits, and 2 for each of
    // the 9 digits of p + 1 that are neither 0 nor 2. The part has 240.
    const Outcome outcome = sweep({"sikep434", "--set", "workload.operation=keygen", "--set",
                                   "multiplier.kind=systolic", "--vary", "falu.multipliers=3..5", "--set",
                                   "cpu.core=ibex", "--part", "XC7A100Tcsg324-1", "--json", "-"});
    EXPECT_THAT(column(rows(), "dsp"), ElementsAre("168", "224", "280"));
    EXPECT_THAT(column(rows(), "best"), ElementsAre("", "xc7a100t", ""));
    EXPECT_EQ(text_at(outcome, "/area"), "luts");
    const Outcome single = reproduce(rows().at(1));
    EXPECT_EQ(text_at(single, "/config/power/technology"), "fpga7");
    EXPECT_EQ(number_at(single, "/config/coprocessor/frequency_mhz"),
              number_at(single, "/max_frequency_mhz"));

    sweep({scratch.write("slow.toml", "extends = 'sike-toy'\ncoprocessor.frequency_mhz = 20"), "--vary",
           "falu.adders=1", "--part", "xc7z020"});
    EXPECT_EQ(rows().at(0).at("clock_mhz"), "20");
    expect_bad_input(sweep({"sike-toy", "--vary", "falu.adders=1", "--part", "xc7z0200"}),
                     "is not a known part");
}

TEST_F(SweepChoice, IfNothingFitsItNamesTheNearestDesignAndTheLimit) {
    const Outcome outcome =
        sweep({"sikep434", "--set", "workload.operation=keygen", "--set", "multiplier.kind=systolic",
               "--vary", "falu.multipliers=6,5", "--set", "cpu.core=ibex", "--part", "xc7a100t", "--json",
               scratch.path("out.json")});
    const std::string verdict =
        "No design fits xc7a100t. The nearest (multipliers=5) needs 280 DSP blocks where the limit is 240.";
    EXPECT_THAT(outcome.out, HasSubstr(verdict));
    EXPECT_THAT(content_of(out + "/report.html"), HasSubstr(verdict));
    EXPECT_EQ(boost::json::parse(content_of(scratch.path("out.json"))).at("budgets"),
              boost::json::parse(
                  R"([{"budget": "xc7a100t", "best": null, "nearest": 1, "exceeded": {"dsp": 240.0}}])"));
}

TEST_F(SweepChoice, AnInfeasibleDesignIsMarkedAndNeverChosen) {
    const Outcome outcome =
        sweep({"sike-toy", "--vary", "coprocessor.frequency_mhz=10,10000", "--minimise", "time_s"});
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.err, HasSubstr("2 passed (1 of them infeasible)"));
    EXPECT_THAT(column(rows(), "feasible"), ElementsAre("true", "false"));
    EXPECT_THAT(column(rows(), "pareto"), ElementsAre("true", "false"));
    EXPECT_THAT(column(rows(), "best"), ElementsAre("no limit", ""));
    EXPECT_THAT(rows().at(1).at("why_infeasible"), HasSubstr("10000 MHz"));
    for (const char* file : {"/report.html", "/plot.svg"})
        EXPECT_THAT(content_of(out + file), HasSubstr("hollow: infeasible"));
}

TEST_F(SweepChoice, IfNoDesignIsFeasibleTheFrontStaysUnderAWarning) {
    const Outcome outcome =
        sweep({"sike-toy", "--vary", "coprocessor.frequency_mhz=9000,10000", "--limit", "dsp=1e6"});
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_EQ(rows().at(1).at("pareto"), "true");
    EXPECT_THAT(column(rows(), "best"), ElementsAre("", ""));
    for (const std::string& text : {outcome.out, content_of(out + "/report.html")}) {
        EXPECT_THAT(text, HasSubstr("No design is feasible"));
        EXPECT_THAT(text, HasSubstr("coprocessor.frequency_mhz=max"));
    }
}

TEST(SweepParts, ADesignWithoutAnAreaInSquareMillimetresDoesNotWinByThat) {
    const DesignSpace space("sike-toy", load_scenario("sike-toy"), {}, {"falu.adders=1..3"});
    std::vector<PointResult> points;
    for (const auto& [time_s, mm2] : {std::pair(1.0, 0.0), std::pair(2.0, 1.5), std::pair(3.0, 0.5)}) {
        Figures figures;
        figures[Metric::time_s] = time_s;
        figures[Metric::mm2] = mm2;
        points.push_back({PointStatus::passed, "", figures});
    }
    const SweepResults results(space, read_goals({}, {{}, {}, {"mm2=1"}}), points);
    EXPECT_EQ(results.goals.area, Metric::mm2);
    EXPECT_THAT(results.front, ElementsAre(1, 2));
    EXPECT_EQ(results.choices.at(0).best, 2U);
    EXPECT_THAT(results.warnings, ElementsAre(HasSubstr("1 design gives no area")));
}

TEST(SweepParts, AReleasedReportIsReadAsAFeasiblePoint) {
    const std::optional<PointResult> point =
        parse_point_file(content_of(ISOVP_SOURCE "/tests/released/report.json"));
    EXPECT_TRUE(point && point->figures && point->feasible && point->coprocessor_area);
}

TEST_F(SweepChoice, TheReleasedColumnsKeepTheirNames) {
    sweep({"sike-toy", "--vary", "falu.multipliers=1"});
    const Rows released = read_csv(ISOVP_SOURCE "/tests/released/sweep/results.csv");
    for (const auto& [name, cell] : released.at(0)) EXPECT_EQ(rows().at(0).count(name), 1U) << name;
}

}  // namespace
}  // namespace isovp::testing
