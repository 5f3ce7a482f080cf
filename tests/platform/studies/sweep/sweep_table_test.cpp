// The table that an architect takes from a sweep: what it measures, whom it lets win, and what it marks.
#include <random>

#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/studies/sweep/results_plot.h"
#include "platform/studies/sweep/results_views.h"
#include "platform/views/latex.h"
#include "tests/support/sweep_outcome.h"

namespace isovp::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Not;
using SweepTable = SweepTest;

/// Without a basis, it has no coprocessor.
PointResult made_up_point(std::optional<Basis> basis, double time_s, double dsp) {
    Figures figures;
    figures[Metric::time_s] = figures[Metric::energy_j] = time_s;
    figures[Metric::dsp] = dsp;
    PointResult point{PointStatus::passed, "", figures};
    point.basis = basis.value_or(Basis::estimate);
    if (basis) point.coprocessor_area = figures;
    return point;
}

DesignSpace space_of(std::size_t points) {
    return {"sike-toy", load_scenario("sike-toy"), {}, {fmt::format("ram.slots=1..{}", points)}};
}

void expect_to_fit_a_terminal(const std::string& text) {
    for (const std::string_view line : split(text, "\n")) EXPECT_EQ(first_characters(line, 120), line);
}

TEST(SweepRanking, AnEstimateWinsOnlyWhereNoCountedCoprocessorFits) {
    const DesignSpace space = space_of(4);
    const SweepResults results(space, read_goals({}, {{}, {}, {"dsp=1,15,25,35"}}),
                               {made_up_point(Basis::estimate, 1, 10), made_up_point(Basis::rtl, 3, 20),
                                made_up_point(Basis::stated, 2, 30), made_up_point(std::nullopt, 9, 0)});
    const auto is = [](std::size_t best, std::optional<std::size_t> better_estimate) {
        return ::testing::AllOf(::testing::Field(&Choice::best, best),
                                ::testing::Field(&Choice::better_estimate, better_estimate));
    };
    EXPECT_THAT(results.choices, ElementsAre(is(3, {}), is(0, {}), is(1, 0), is(2, 0)));
    EXPECT_THAT(front_text(results), HasSubstr("an estimate (ram.slots=1) would need only 1.00 s"));
}

TEST(SweepRanking, ADesignWithoutACoprocessorCompetesFreely) {
    const DesignSpace space = space_of(3);
    const SweepResults results(space, read_goals({}, {{}, "time_s"}),
                               {made_up_point(Basis::estimate, 1, 10), made_up_point(Basis::rtl, 3, 20),
                                made_up_point(std::nullopt, 2, 0)});
    EXPECT_EQ(results.choices.at(0).best, 2U);
}

TEST(SweepRanking, OnlyADesignThatCountsAsMuchDisplacesAnotherFromTheFront) {
    std::mt19937 random(4);
    const DesignSpace space = space_of(12);
    for (unsigned round = 0; round < 200; ++round) {
        std::vector<PointResult> points;
        for (std::size_t i = 0; i < space.size(); ++i) {
            points.push_back(made_up_point(random() % 2 == 0 ? Basis::rtl : Basis::estimate, 1 + random() % 9,
                                           random() % 9));
            (*points.back().figures)[Metric::luts] = random() % 4;
        }
        const SweepResults results(space, read_goals({}, {"dsp", {}, {"luts=2"}}), points);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Figures& own = *points[i].figures;
            const bool beaten = std::any_of(points.begin(), points.end(), [&](const PointResult& rival) {
                const Figures& other = *rival.figures;
                return other[Metric::time_s] <= own[Metric::time_s] &&
                       other[Metric::dsp] <= own[Metric::dsp] &&
                       other[Metric::time_s] + other[Metric::dsp] < own[Metric::time_s] + own[Metric::dsp] &&
                       (rival.basis == Basis::rtl || points[i].basis == Basis::estimate) &&
                       (other[Metric::luts] <= 2 || own[Metric::luts] > 2);
            });
            ASSERT_EQ(results.designs[i].pareto, !beaten) << round;
        }
    }
}

TEST(SweepRanking, EveryViewMarksEstimatesAndDesignsThatDoNotFit) {
    const DesignSpace space = space_of(3);
    const SweepResults results(space, read_goals({}, {"dsp", {}, {"dsp=25"}}),
                               {made_up_point(Basis::rtl, 1, 30), made_up_point(Basis::estimate, 2, 10),
                                made_up_point(Basis::rtl, 3, 20)});
    const Scratch scratch;
    const Rows rows = read_csv(scratch.write("results.csv", results_csv(results)));
    EXPECT_THAT(column(rows, "basis"), ElementsAre("rtl", "estimate", "rtl"));
    EXPECT_THAT(column(rows, "fits"), ElementsAre("false", "true", "true"));
    EXPECT_THAT(column(rows, "why_not_fit"),
                ElementsAre("needs 30 DSP blocks where the limit is 25", "", ""));
    EXPECT_THAT(front_text(results), ::testing::ContainsRegex("1 +rtl +no .*\n +2 +estimate +yes "));
    EXPECT_THAT(results_latex(results), HasSubstr(R"(ram.slots=1$^\dagger$ & rtl)"));
    EXPECT_THAT(results_latex(results), HasSubstr("ram.slots=2 & estimate"));
    EXPECT_THAT(results_page(results), HasSubstr(R"(<td class="alert">no</td>)"));
    for (const std::string& picture : {results_page(results), results_svg(results)}) {
        EXPECT_THAT(picture, HasSubstr("hollow: does not fit"));
        EXPECT_THAT(picture, HasSubstr("estimate, without RTL"));
    }
}

TEST(SweepRanking, ALongFrontContinuesInFurtherTablesOfLatex) {
    const DesignSpace space = space_of(40);
    std::vector<PointResult> points;
    for (unsigned i = 1; i <= 40; ++i) points.push_back(made_up_point(Basis::rtl, 0.0025 * i, 100 - i));
    const std::string text = results_latex(SweepResults(space, read_goals({}, {"dsp"}), points));
    EXPECT_THAT(text, HasSubstr("\\clearpage"));
    EXPECT_THAT(text, HasSubstr("(ms)"));
    EXPECT_THAT(text, HasSubstr("ram.slots=1 & rtl & 0 & 0 & 2.500 & 2.500 & 99"));
    EXPECT_THAT(text, HasSubstr("ram.slots=40 & rtl & 0 & 0 & 100.0 & 100.0 & 60"));
}

TEST(SweepRanking, UsersTextStaysTextInLatex) {
    EXPECT_EQ(latex_text(R"(\input{a_b} $5 & 50% #1 ^~)"),
              R"(\textbackslash{}input\{a\_b\} \$5 \& 50\% \#1 \textasciicircum{}\textasciitilde{})");
    EXPECT_EQ(latex_text("[a]<=b---c\né 中"), "{[}a{]}$<$=b-{}-{}-c?é U+4E2D");
}

TEST_F(SweepTable, ItMeasuresTheOperationWithoutItsSetup) {
    sweep({"csidh-toy", "--set", "workload.operation=derive", "--set", "coprocessor.frequency_mhz=50",
           "--vary", "falu.multipliers=1"});
    const Row row = rows().at(0);
    const boost::json::value report = boost::json::parse(content_of(out + "/" + row.at("report")));
    double setup_s = 0;
    for (const boost::json::value& region : report.at("regions").as_array()) {
        if (region.at("name") == "setup") setup_s = region.at("time_s").to_number<double>();
    }
    ASSERT_GT(setup_s, 0);
    const double time_s = std::stod(row.at("time_s"));
    EXPECT_NEAR(time_s, report.at("time_s").to_number<double>() - setup_s, 1e-12);
    EXPECT_NEAR(std::stod(row.at("cycles")), time_s * 50e6, 1);
}

TEST_F(SweepTable, ItsScopeCanLeaveOutAllButTheCoprocessor) {
    const Words varied = {"sike-toy", "--vary", "cpu.core=rocket,ibex"};
    sweep(varied);
    const Rows soc = rows();
    const Outcome outcome = sweep(varied + Words{"--scope", "Coprocessor"});
    EXPECT_THAT(outcome.err, HasSubstr("reused 2"));
    EXPECT_THAT(outcome.out, HasSubstr("Areas are of the coprocessor alone"));
    for (const char* area : {"gates", "mm2", "luts"}) {
        EXPECT_NE(soc.at(0).at(area), soc.at(1).at(area));
        EXPECT_EQ(rows().at(0).at(area), rows().at(1).at(area));
        EXPECT_LT(std::stod(rows().at(1).at(area)), std::stod(soc.at(1).at(area)));
    }
    expect_bad_input(sweep(varied + Words{"--scope", "chip"}), "'chip' is not a scope");
}

TEST_F(SweepTable, TitlesNameWhatRanAndNotWhatItsScenarioExtends) {
    const std::string scenario =
        scratch.write("own.toml", "extends = 'sike-toy'\nworkload.operation = 'keygen'");
    const Outcome outcome =
        sweep({scenario, "--vary", "falu.multipliers=1", "--set", "power.technology=sky130"});
    for (const std::string& text : {outcome.out, content_of(out + "/plot.svg"),
                                    content_of(out + "/table.tex"), content_of(out + "/report.html")}) {
        EXPECT_THAT(text, HasSubstr("sike-toy keygen, in sky130"));
        EXPECT_THAT(text, Not(HasSubstr("for quick tests")));
    }
}

TEST_F(SweepTable, EachPartHasDesignsOfItsOwn) {
    const Words varied = {"sike-toy", "--set",           "cpu.core=ibex", "--vary", "falu.multipliers=1,4",
                          "--part",   "xc7a35t,xc7k325t"};
    const Outcome outcome = sweep(varied);
    EXPECT_THAT(column(rows(), "power.part"), ElementsAre("xc7a35t", "xc7k325t", "xc7a35t", "xc7k325t"));
    // Each multiplier has 32 DSP blocks, and the small part 90.
    EXPECT_THAT(column(rows(), "fits"), ElementsAre("true", "true", "false", "true"));
    EXPECT_THAT(column(rows(), "best"), ElementsAre("xc7a35t", "", "", "xc7k325t"));
    EXPECT_LT(std::stod(rows().at(0).at("energy_j")), std::stod(rows().at(1).at("energy_j")));
    expect_to_fit_a_terminal(outcome.out);
    expect_bad_input(sweep(varied + Words{"--set", "power.part=xc7a50t"}), "list all parts there");
}

TEST(SweepRanking, APartLeavesRoomToRoute) {
    const DesignSpace space = space_of(2);
    std::vector<PointResult> points(2, made_up_point(Basis::rtl, 1, 0));
    (*points[0].figures)[Metric::luts] = 17'681;  // of 20,800
    (*points[1].figures)[Metric::luts] = 17'680;
    EXPECT_EQ(SweepResults(space, read_goals({}, {{}, {}, {}, "xc7a35t"}), points).choices.at(0).best, 1U);
    for (PointResult& point : points) point.part = "xc7a35t";
    EXPECT_EQ(SweepResults(space, read_goals({}, {{}, "time_s"}), points).choices.at(0).best, 1U);
}

TEST_F(SweepTable, ATerminalShowsEveryColumnOfAWideTable) {
    Words arguments = {"sike-toy", "--vary", "description=" + std::string(300, 'x'), "--part", "xc7a200t"};
    for (const char* axis : {"falu.multipliers=1", "falu.add_latency=4", "falu.carry_compaction=3",
                             "ram.latency=2", "coprocessor.queue_depth=7", "multiplier.word_bits=16"})
        arguments = arguments + Words{"--vary", axis};
    const Outcome outcome = sweep(arguments);
    expect_to_fit_a_terminal(outcome.out);
    for (const char* heading : {"carry_compaction", "word_bits", "basis", "cycles", "BRAMs", "bound by"})
        EXPECT_THAT(outcome.out, HasSubstr(heading));
}

TEST_F(SweepTable, AFolderOfTheFirstFormatKeepsATableOfItsUsersOwn) {
    scratch.write("out/sweep.json", R"({"format": 1})");
    const std::string own = scratch.write("out/table.tex", "mine");
    expect_bad_input(sweep({"sike-toy", "--vary", "ram.count=1"}), "table.tex is in the way");
    EXPECT_EQ(content_of(own), "mine");
    std::filesystem::remove(own);
    for (int round = 0; round < 2; ++round)
        EXPECT_EQ(sweep({"sike-toy", "--vary", "ram.count=1"}).exit_code, 0);
}

}  // namespace
}  // namespace isovp::testing
