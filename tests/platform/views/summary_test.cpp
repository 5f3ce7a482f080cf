// What a run prints, and which part of the run its headline figures are of.
#include "platform/host/tool.h"
#include "platform/views/text_table.h"
#include "tests/support/outcome.h"
#include "tests/support/project.h"

namespace isovp::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::Not;

std::ptrdiff_t widest_line(const std::string& text) {
    std::ptrdiff_t widest = 0;
    for (const std::string& line : lines_of(text))
        widest = std::max(widest,
                          std::count_if(line.begin(), line.end(), [](char c) { return (c & 0xc0) != 0x80; }));
    return widest;
}

TEST(Summary, HasAtMost25LinesOf120ColumnsAndTheRestWithVerbose) {
    for (const char* scenario : {"sike-toy", "csidh-toy"}) {
        for (const std::string setting :
             {"workload.operation=exchange", "workload.operation=keygen", "power.part=xc7a200t"}) {
            const Outcome brief = isovp({"run", scenario, "--set", setting});
            EXPECT_LE(lines_of(brief.out + brief.err).size(), 25U) << brief.err;
            EXPECT_THAT(brief.err, Not(HasSubstr("Longest routines")));
            const Outcome whole = isovp({"run", scenario, "--set", setting, "--verbose"});
            EXPECT_THAT(whole.err, HasSubstr("Longest routines"));
            EXPECT_LE(widest_line(whole.err), 120);
        }
    }
}

TEST(Summary, HasARangeBesideEachFigureWhichIsWiderForAnEstimate) {
    const Outcome outcome = isovp({"run", "sike-toy", "--json", "-"});
    for (const std::string row : {"Time", "Energy", "Area", "Highest clock"})
        EXPECT_THAT(outcome.err, ContainsRegex("\n" + row + " +[0-9.]+ [^ ]+ \\([^)]+ to [^)]+\\)"));
    const Outcome estimated = run_scenario("sike-toy", {"multiplier.kind=hffm"});
    for (const auto& [name, figure] :
         {std::pair("energy_j", "/measured/energy_j"), {"mm2", "/area/mm2"}, {"luts", "/area/luts"}}) {
        const std::string range = fmt::format("/ranges/{}/", name);
        const auto width = [&](const Outcome& run) {
            return number_at(run, range + "1") / number_at(run, range + "0");
        };
        EXPECT_LT(number_at(outcome, range + "0"), number_at(outcome, figure));
        EXPECT_GT(number_at(outcome, range + "1"), number_at(outcome, figure));
        EXPECT_GT(width(estimated), width(outcome)) << name;
    }
}

TEST(Titles, NameTheOperationAndTheAlgorithmThatRan) {
    const Scratch scratch;
    const Outcome outcome =
        isovp({"run", "csidh-toy", "--set", "workload.operation=keygen", "--set", "workload.algorithm=mcr",
               "--json", "-", "--html", scratch.path("r.html")});
    const std::string page = content_of(scratch.path("r.html"));
    for (const std::string& view : {outcome.err, text_at(outcome, "/workload"), page})
        EXPECT_THAT(view, HasSubstr("csidh-toy keygen, mcr"));
    const std::string description = "<p>CSIDH on an 80-bit prime";
    EXPECT_THAT(page, Not(HasSubstr(description)));
    isovp({"run", "csidh-toy", "--html", scratch.path("r.html")});
    EXPECT_THAT(content_of(scratch.path("r.html")), HasSubstr(description));
}

TEST(Measured, LeavesOutTheMakingOfTheInputs) {
    for (const auto& [scenario, operation] :
         {std::pair("csidh-toy", "derive"), {"sike-toy", "decaps"}, {"sike-toy", "encaps"}}) {
        const Outcome outcome =
            isovp({"run", scenario, "--set", fmt::format("workload.operation={}", operation), "--set",
                   "coprocessor.frequency_mhz=125", "--json", "-"});
        ASSERT_EQ(text_at(outcome, "/regions/1/name"), operation);
        const double time_s = number_at(outcome, "/measured/time_s");
        EXPECT_NEAR(time_s / number_at(outcome, "/regions/1/time_s"), 1.01, 0.01);
        EXPECT_NEAR(number_at(outcome, "/measured/energy_j") / number_at(outcome, "/regions/1/energy_j"),
                    1.02, 0.02);
        EXPECT_NEAR(number_at(outcome, "/measured/cycles"), 125e6 * time_s, 1);
        EXPECT_THAT(outcome.err,
                    ContainsRegex("\nTime +" + with_prefix(time_s, "s") + "[^\n]*without setup"));
    }
}

TEST(Measured, LeavesOutEachSetupOnceWhereverItLies) {
    const Project project(R"(
        static void spin(const char* name, const char* inner) {
            ISOVP_REGION_BEGIN(name);
            for (volatile int i = 0; i < 10000; ++i) {}
            if (inner) spin(inner, NULL);
            ISOVP_REGION_END();
        }
        int main(void) {
            spin("setup", "setup");
            spin("work", "setup");
            spin("more", NULL);
        })");
    const Outcome outcome = run_scenario(project.build({"PARTITION=software"}));
    EXPECT_NEAR(number_at(outcome, "/measured/cycles") / number_at(outcome, "/cpu/cycles"), 2.0 / 5, 0.005);
    EXPECT_FALSE(outcome.json().at("area").as_object().contains("coprocessor"));
}

TEST(TextTable, FitsATerminalAndLosesNoCharacter) {
    TextTable table("lrl");
    std::string words;
    for (int i = 0; i < 40; ++i) words += "größe ";
    table.add({"  " + std::string(200, 'x'), "12", words});
    table.add({});
    table.add({"short", "345"});
    const std::string text = table.fitted_text();
    EXPECT_LE(widest_line(text), 120);
    EXPECT_EQ(std::count(text.begin(), text.end(), 'x'), 200);
    EXPECT_EQ(std::count(text.begin(), text.end(), 'g'), 40);
    EXPECT_THAT(text, ContainsRegex("\n\nshort +345\n$"));
}

}  // namespace
}  // namespace isovp::testing
