// Tables [unit.NAME], from a scenario to each view.
#include "tests/support/debugger.h"
#include "tests/support/manual.h"
#include "tests/support/project.h"
#include "tests/support/sweep_outcome.h"
#include "tests/support/tools.h"
#include "tests/support/waveform.h"

namespace isovp::testing {
namespace {

Words unit_table(const std::string& name, const Words& lines) {
    Words settings;
    for (const std::string& line : lines) settings.push_back(fmt::format("unit.{}.{}", name, line));
    return settings;
}

const Words fused_unit =
    unit_table("fused", {"computes=fp2.product", "latency=30", "multipliers=3", "adders=2"});

TEST(OwnUnits, ChangeNoOutputOfAKeyExchange) {
    const Words units = fused_unit +
                        unit_table("sq", {"computes=FP2.square", "latency=25", "count=2", "adders=1"}) +
                        unit_table("norm", {"computes=fp.square", "latency=9", "multipliers=0.5"}) +
                        unit_table("ladder", {"computes=ladder_step", "latency=40", "multipliers=8"});
    for (const Words& design : {Words{}, Words{"workload.partition=curve", "multiplier.kind=systolic"},
                                Words{"multiplier.kind=radix", "ram.count=1"}}) {
        const Outcome without = run_scenario("sike-toy", design);
        const Outcome with = run_scenario("sike-toy", design + units);
        ASSERT_EQ(with.exit_code, 0) << with.err;
        EXPECT_EQ(with.json().at("outputs"), without.json().at("outputs"));
        EXPECT_GT(number_at(with, "/coprocessor/unit_uses/ladder"), 0);
        EXPECT_LT(number_at(with, "/coprocessor/cycles"), number_at(without, "/coprocessor/cycles"));
    }
}

TEST(OwnUnits, CountOfZeroIsTheDesignWithoutIt) {
    EXPECT_EQ(figures(run_scenario("sike-toy", fused_unit + Words{"unit.fused.count=0"})),
              figures(run_scenario("sike-toy")));
}

TEST(OwnUnits, CostWhatTheirTablesState) {
    const auto area = [](const Outcome& outcome, const std::string& module) {
        return number_at(outcome, "/area/by_module/" + module + "/cell_mm2");
    };
    const Outcome plain = run_scenario("sike-toy");
    const Outcome by_parts =
        run_scenario("sike-toy", fused_unit + Words{"unit.fused.adders=0", "unit.fused.count=2"});
    EXPECT_NEAR(area(by_parts, "fused"), 2 * 3 * area(plain, "multiplier"), 1e-9);
    EXPECT_EQ(text_at(plain, "/basis"), "rtl");
    EXPECT_EQ(text_at(by_parts, "/basis"), "stated");
    const double products = number_at(by_parts, "/coprocessor/unit_uses/fused");
    EXPECT_NEAR(number_at(by_parts, "/coprocessor/utilisation/fused"),
                products * 30 / 2 / number_at(by_parts, "/coprocessor/elapsed_cycles"), 1e-4);

    const auto with_energy = [](int picojoules) {
        return run_scenario(
            "sike-toy", unit_table("fused", {"computes=fp2.product", "latency=30", "mm2=0.25", "max_mhz=50",
                                             fmt::format("energy_pj={}", picojoules)}));
    };
    const Outcome cheap = with_energy(100);
    EXPECT_DOUBLE_EQ(area(cheap, "fused"), 0.25);
    EXPECT_LE(number_at(cheap, "/max_frequency_mhz"), 50);
    EXPECT_NEAR(number_at(with_energy(300), "/energy_j/by_module/fused") -
                    number_at(cheap, "/energy_j/by_module/fused"),
                number_at(cheap, "/coprocessor/unit_uses/fused") * 200e-12 * layout_energy, 1e-12);
}

TEST(OwnUnits, AreRefusedWithTheReason) {
    const Words uncosted = unit_table("u", {"computes=fp2.product", "latency=3"});
    const std::vector<std::pair<Words, std::string>> cases = {
        {uncosted, "the cost of the unit u in asic45 is not given"},
        {uncosted + Words{"unit.u.mm2=1", "unit.u.energy_pj=1", "power.technology=fpga7"},
         "or else luts, flip_flops, dsp"},
        {{"unit.u.latency=3"}, "set unit.u.computes"},
        {fused_unit + Words{"unit.fusde.count=0"}, "the unit fusde is incomplete"},
        {{"unit.u.latncy=3"}, "did you mean 'latency'"},
        {{"unit.latency=3"}, "write a table [unit.NAME]"},
        {{"unit.multiplier0.latency=3"}, "give the unit another name"},
        {fused_unit + Words{"unit.fused.latency=0"}, "must be an integer from 1 to 10000"},
        {fused_unit + Words{"unit.fused.computes=kernel_point"}, "'kernel_point' cannot be a unit"},
        {fused_unit + Words{"unit.fused.computes=hadamard"}, "'hadamard' is no routine of this firmware"},
        {fused_unit + Words{"workload.partition=field"}, "never used in the partition field"},
        {fused_unit + Words{"coprocessor.rtl=reference"}, "the unit fused has no RTL"}};
    for (const auto& [settings, message] : cases)
        expect_bad_input(run_scenario("sike-toy", settings), message);
    const Scratch scratch;
    expect_bad_input(isovp(Words{"rtl", "sike-toy", "--out", scratch.path("rtl")} + set_options(fused_unit)),
                     "the unit fused has no RTL");
}

TEST(OwnUnits, SurviveShow) {
    const Scratch scratch;
    const std::string shown =
        scratch.write("shown.toml", isovp(Words{"show", "sike-toy"} + set_options(fused_unit)).out);
    EXPECT_THAT(content_of(shown), HasSubstr("[unit.fused]\n"));
    EXPECT_EQ(number_at(run_scenario(shown), "/coprocessor/cycles"),
              number_at(run_scenario("sike-toy", fused_unit), "/coprocessor/cycles"));
}

TEST(OwnUnits, ShowInEachViewOfARun) {
    const Scratch scratch;
    const Words settings = fused_unit + Words{"workload.operation=keygen"};
    const Outcome run =
        run_scenario("sike-toy", settings + Words{"trace.signals=fused"},
                     {"--vcd", scratch.path("run.vcd"), "--html", scratch.path("run.html"), "--profile",
                      scratch.path("profile"), "--commit-log", scratch.path("log")});
    ASSERT_EQ(run.exit_code, 0) << run.err;
    EXPECT_EQ(run.json().at("coprocessor"), run_scenario("sike-toy", settings).json().at("coprocessor"));
    const double uses = number_at(run, "/coprocessor/unit_uses/fused");
    const Waveform waveform(content_of(scratch.path("run.vcd")));
    constexpr double period_ps = 5000;
    EXPECT_EQ(waveform.time_high("soc.fused.start"), uses * period_ps);
    EXPECT_EQ(waveform.time_high("soc.fused.busy"), 30 * uses * period_ps);
    EXPECT_THAT(content_of(scratch.path("run.html")), HasSubstr("fused: issues in"));
    EXPECT_THAT(content_of(scratch.path("log")), ::testing::ContainsRegex("fused +collect +d\\["));
    EXPECT_THAT(isovp(Words{"rom", "sike-toy"} + set_options(settings)).out,
                ::testing::ContainsRegex("fused +feed +pair 1"));

    EXPECT_THAT(content_of(scratch.path("profile")), HasSubstr("cfn=fused\n"));
    const boost::json::value report = run.json();
    const boost::json::array& profile = report.at("profile").as_array();
    const auto entry = std::find_if(profile.begin(), profile.end(),
                                    [](const auto& one) { return one.at("name") == "fused"; });
    ASSERT_NE(entry, profile.end());
    EXPECT_EQ(entry->at("calls").to_number<double>(), uses);
}

/// Only `square` depends on x. The firmware branches on the result that its input names.
const std::string two_results = R"(const p = 2^127 - 1
routine both(x: fp, y: fp) -> fp2 {
    return fp2(x * x, y * y + y)
}
step apply(out square: fp, out other: fp, x: fp, y: fp) {
    let z = both(x, y)
    square = z.re + y
    other = z.im + y
}
)";

const std::string branch_on_a_result = R"(
static fp x ISOVP_SLOTS, y ISOVP_SLOTS, results[2] ISOVP_SLOTS;
ISOVP_INPUT uint8_t which[1];
int main(void) {
    uint8_t n = 3, m = 5;
    ISOVP_SECRET(&n, 1);
    slot_set(isovp_slot(&x), &n, 1);
    slot_set(isovp_slot(&y), &m, 1);
    apply(&results[0], &results[1], &x, &y);
    slot_get(&m, 1, isovp_slot(&results[which[0]]));
    if (m == 0) puts("zero");
    return 0;
})";

const Words both_unit = unit_table("pair", {"computes=both", "latency=4", "adders=1"});

TEST(OwnUnits, PassSecretsOnAsTheirFormulasDo) {
    const Project project(branch_on_a_result, two_results);
    const Words leak = Words{"leak", project.build({"PARTITION=curve"})} + set_options(both_unit);
    EXPECT_EQ(isovp(leak + Words{"--set", "input.which=00"}).exit_code, 1);
    const Outcome of_public_result = isovp(leak + Words{"--set", "input.which=01"});
    EXPECT_EQ(of_public_result.exit_code, 0) << of_public_result.err;
}

TEST(OwnUnits, ShowInGdb) {
    if (!installed("gdb-multiarch")) GTEST_SKIP() << "there is no gdb-multiarch";
    const Project project(branch_on_a_result, two_results);
    const std::string image = project.build({"PARTITION=curve"});
    const DebugSession session = run_gdb_script(image, image,
                                                "break main.routines:3\ncontinue\nmonitor controller\nprint "
                                                "y\nbreak main.routines:8\ncontinue\nprint z\n"
                                                "delete\ncontinue\n",
                                                both_unit + Words{"input.which=01"});
    expect_in_order(session.said,
                    {"both (x=3, y=5)", "$1 = 5", "$2 = {re = 9, im = 30}", "feed pair 0", "unit     pair"});
}

/// How a design's cycles, energy and area differ from another's, as three cells of a table.
std::string changes(const Row& from, const Row& to) {
    std::string cells;
    for (const char* figure : {"cycles", "energy_j", "mm2"}) {
        const double ratio = std::stod(to.at(figure)) / std::stod(from.at(figure));
        cells += fmt::format(" {:+.1f}% |", 100 * (ratio - 1));
    }
    return cells;
}

TEST(Manual, SetsEachExampleUnitBesideOneMoreMultiplier) {
    std::string text =
        "| unit | multipliers | with it: cycles | energy | area | with the rival: cycles | energy | area |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|\n";
    for (const std::string unit : {"squarer", "lazy", "butterfly"}) {
        const Scratch scratch;
        const Outcome sweep = isovp({"sweep", ISOVP_SOURCE "/examples/own_units/" + unit + ".toml", "--out",
                                     scratch.path("sweep"), "--jobs", "1"});
        ASSERT_EQ(sweep.exit_code, 0) << sweep.err;
        // By their number of multipliers.
        std::map<int, Row> with_unit;
        std::map<int, Row> without;
        for (const Row& row : read_csv(scratch.path("sweep/results.csv"))) {
            auto& designs = row.at("unit." + unit + ".count") == "0" ? without : with_unit;
            designs[std::stoi(row.at("falu.multipliers"))] = row;
        }
        for (const auto& [multipliers, design] : without) {
            if (without.count(multipliers + 1) == 0) continue;
            text += fmt::format("| `{}` | {} |{}{}\n", unit, multipliers,
                                changes(design, with_unit.at(multipliers)),
                                changes(design, without.at(multipliers + 1)));
        }
    }
    expect_figures_in_manual("evidence/studies.md", "units", text);
}

}  // namespace
}  // namespace isovp::testing
