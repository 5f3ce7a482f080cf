// Reading cell libraries: expressions, tables, units, and files that are damaged.
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "ip/core/error.h"
#include "platform/synthesis/cell_library.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/tiny_library.h"

namespace isovp::testing {
namespace {

const NamedTables three_names = {
    {"A", variable_table(0)}, {"B1", variable_table(1)}, {"C_N", variable_table(2)}};

/// A random expression in full parentheses, and its value in one state.
std::pair<std::string, bool> random_expression(std::mt19937& random, unsigned state, int depth) {
    if (depth == 0) {
        const unsigned variable = random() % 3;
        return {std::array{"A", "B1", "C_N"}[variable], (state >> variable & 1) != 0};
    }
    const auto [left, x] = random_expression(random, state, depth - 1);
    const auto [right, y] = random_expression(random, state, static_cast<int>(random() % depth));
    const std::array<std::pair<std::string, bool>, 8> forms = {{{"!" + left, !x},
                                                                {left + "'", !x},
                                                                {left + " ^ " + right, x != y},
                                                                {left + "&" + right, x && y},
                                                                {left + " * " + right, x && y},
                                                                {left + " " + right, x && y},
                                                                {left + "|" + right, x || y},
                                                                {left + " + " + right, x || y}}};
    const auto& [text, value] = forms[random() % forms.size()];
    return {"(" + text + ")", value};
}

TEST(Liberty, RandomExpressionsHaveTheValueThatTheyWereBuiltWith) {
    std::mt19937 random(16);
    for (int i = 0; i < 2000; ++i) {
        const unsigned state = random() % 8;
        const auto [text, value] = random_expression(random, state, 4);
        ASSERT_EQ(holds_in(evaluate_expression(text, three_names).value(), state), value) << text;
    }
}

TEST(Liberty, XorBindsMoreTightlyThanAndAndThatMoreThanOr) {
    EXPECT_EQ(evaluate_expression("A | B1 & !C_N ^ A", three_names),
              evaluate_expression("A | (B1 & ((!C_N) ^ A))", three_names));
    EXPECT_EQ(evaluate_expression("A B1 + C_N", three_names).value() & 0xff, 0b11111000U);
    EXPECT_EQ(evaluate_expression("A B1 ^ C_N", three_names),
              evaluate_expression("(A & B1) ^ C_N", three_names));
    for (const char* text : {"", "A &", "(A", "A)", "D", "A + + B1"})
        EXPECT_FALSE(evaluate_expression(text, three_names)) << text;
    EXPECT_FALSE(evaluate_expression(std::string(100000, '(') + "A", three_names));
}

std::string cell_with_table(const std::string& first_variable, const std::string& second_variable,
                            const std::string& table) {
    return fmt::format(R"(
  lu_table_template (shape) {{ variable_1 : {}; variable_2 : {}; index_1 ("1, 2"); index_2 ("1, 2"); }}
  cell ("SLOW") {{ /* a comment */
    area : 9 ; cell_leakage_power : 0
    pin (A) {{ direction : "input"; capacitance : 1; }}
    pin (Y) {{ direction : output; function : "A'";
      timing () {{ related_pin : "A"; cell_rise (shape) {{ {} }} }} {}
      internal_power () {{ power (scalar) {{ values ("1"); }} }} }} }}
)",
                       first_variable, second_variable, table, tiny_timing("A", 1));
}

TEST(Liberty, TablesAreLinearInBothAxesWhicheverComesFirstAndAreInNsAndPf) {
    const std::string slew = "input_net_transition";
    const std::string load = "total_output_net_capacitance";
    // The delay is the slew in ps, and 100 ps for each fF.
    for (const std::string& cell :
         {cell_with_table(
              slew, load,
              "index_1 (\"10, 20, 40\"); values (\"110, 210\", \\\n \"120, 220\", \"140, 240\");"),
          cell_with_table(load, slew,
                          R"(index_2 ("10, 20, 40"); values ("110, 120, 140", "210, 220, 240");)")}) {
        const CellLibrary library = read_cell_library(tiny_library(cell), "x.lib");
        const LookupTable& delay = library.cells.back().outputs.at(0).delays.at(0).tables.rise;
        EXPECT_NEAR(delay.at(0.030, 0.0015), 0.180, 1e-12);
        EXPECT_NEAR(delay.at(0.100, 0.0050), 0.600, 1e-12);
        EXPECT_NEAR(delay.at(0, 0), 0, 1e-12);
    }
}

TEST(Liberty, SpecialCellsAreHiddenFromTheTools) {
    const CellLibrary library = read_cell_library(
        tiny_library(tiny_cell("BANNED", {"A"}, "A", 1, 1, "dont_use : true;\n") +
                     tiny_cell("FALLING", {"CK", "D"}, "IQ", 1, 1,
                               R"(ff (IQ, IQN) { next_state : "D"; clocked_on : "!CK"; })") +
                     tiny_cell("AND", {"A", "B"}, "A&B", 1, 1)),
        "x.lib");
    EXPECT_EQ(library.cells.size(), 6U);
    EXPECT_EQ(library.cells[library.buffer].name, "BUF");
    EXPECT_EQ(library.cells[library.flip_flop].name, "DFF");
    EXPECT_FALSE(library.full_adder);
    EXPECT_EQ(library.timing_files.at(0).cells.size(), 6U);
    EXPECT_EQ(library.note, "");
}

std::string liberty_error(const std::string& text) {
    try {
        read_cell_library(text, "x.lib");
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

std::string with_change(std::string text, const std::string& old, const std::string& now) {
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + now.size()))
        text.replace(at, old.size(), now);
    return text;
}

TEST(Liberty, AMistakeIsNamedWithItsLine) {
    const std::string good = tiny_library();
    std::string deep = "library (x) {";
    for (int i = 0; i < 100000; ++i) deep += "g () {";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"", "x.lib:1: a Liberty file starts with"},
             {good.substr(0, good.size() - 2), "the file ends inside a group"},
             {good + "library (y) {}", "after the end of the library"},
             {"library (x) {\n\n/* open", "x.lib:3: a comment has no end"},
             {deep, "nested more than 16 deep"},
             {with_change(good, "\"32\"", "\"3x\""), "x.lib:9: '3x' in values is not a number"},
             {with_change(good, "\"40\"", "\"40, 41\""), "has 2 values, but its indices need 1"},
             {with_change(good, "1ps", "1 furlong"), "is no unit"},
             {with_change(good, "nom_voltage", "other"), "no nom_voltage"},
             {with_change(good, "clocked_on : \"CK\"", "clocked_on : \"!CK\""),
              "no flip-flop for a rising clock"},
             {with_change(good, "internal_power", "other"), "the inverter INV lacks internal_power for Y"},
             {with_change(good, "cell_fall", "other"), "INV lacks cell_fall from A to Y"},
             {with_change(good, "cell_leakage_power", "other"), "INV lacks a leakage"},
             {with_change(good, "capacitance", "other"), "INV lacks a capacitance for A"},
             {with_change(good, "leakage_power_unit", "other"), "has no leakage_power_unit"},
             {with_change(good, "scalar", "nowhere"), "there is no lu_table_template 'nowhere'"},
             {with_change(good, "cell (XOR)", "cell (INV)"), "INV is already defined at x.lib:4"}})
        EXPECT_THAT(liberty_error(text), ::testing::HasSubstr(message));
}

/// A buffer with two supply pins. `more` goes into the cell, and `in_output` into its pin Y.
Cell cell_with(const std::string& more, const std::string& in_output = "",
               const std::string& in_library = "") {
    const CellLibrary library =
        read_cell_library(tiny_library(in_library + fmt::format(R"(cell (X) {{ area : 50;
        pg_pin (VDD) {{ pg_type : primary_power; }} pg_pin (VSS) {{ pg_type : primary_ground; }} {}
        pin (A) {{ direction : input; capacitance : 1; }}
        pin (Y) {{ direction : output; function : "A"; {} {}
          internal_power () {{ power (scalar) {{ values ("0"); }} }} }} }})",
                                                                more, in_output, tiny_timing("A", 1))),
                          "x.lib");
    EXPECT_EQ(library.note, "");
    return library.cells.back();
}

// The expected values follow Power::findLeakagePower in OpenSTA's source.
TEST(Liberty, LeakageIsThatOfThePowerPinsInEachStateOfThePins) {
    const auto nanowatts = [](const std::string& groups) {
        std::vector<long> rounded;
        for (const double uw : cell_with(groups).leakages) rounded.push_back(std::lround(1e3 * uw));
        return rounded;
    };
    const auto group = [](int value, const char* pin, const char* when) {
        return fmt::format(R"(leakage_power () {{ value : {}; related_pg_pin : "{}"; when : "{}"; }})", value,
                           pin, when);
    };
    using ::testing::Each;
    using ::testing::ElementsAre;
    EXPECT_THAT(nanowatts(group(8, "VDD", "") + group(3, "VSS", "")), Each(8));
    EXPECT_THAT(nanowatts("cell_leakage_power : 5;" + group(8, "VDD", "")), Each(8));
    EXPECT_THAT(nanowatts(group(8, "VDD", "") + group(2, "VDD", "A") + group(4, "VDD", "!A")),
                ElementsAre(4, 2, 4, 2));
    EXPECT_THAT(nanowatts("cell_leakage_power : 5;" + group(2, "", "A & Y")), ElementsAre(5, 5, 5, 2));
    EXPECT_THAT(nanowatts(group(2, "VDD", "A & Y") + group(4, "VDD", "!A & !Y")), ElementsAre(4, 0, 0, 2));
}

TEST(Liberty, TheEnergiesOfTheSupplyPinsAddUpEvenOnDifferentAxes) {
    const Cell cell =
        cell_with("cell_leakage_power : 1;", R"(
        internal_power () { related_pg_pin : VDD; power (by_load) { index_1 ("1, 2, 4"); values ("10, 20, 20"); } }
        internal_power () { related_pg_pin : VSS; rise_power (by_load) { index_1 ("1, 3"); values ("1, 3"); } })",
                  "power_lut_template (by_load) { variable_1 : total_output_net_capacitance; }");
    const EdgeTables& energy = cell.outputs.at(0).energies.at(0).tables;
    for (const auto& [load_ff, power_fj] : {std::pair(0.5, 5), {1.5, 15}, {2.5, 20}, {9, 20}}) {
        EXPECT_NEAR(1e3 * energy.rise.at(0, 1e-3 * load_ff), power_fj + load_ff, 1e-9);
        EXPECT_NEAR(1e3 * energy.fall.at(0, 1e-3 * load_ff), power_fj, 1e-9);
    }
}

TEST(Liberty, AThirdAxisForTheOtherOutputTakesTheSameLoad) {
    const Cell cell = cell_with(
        "cell_leakage_power : 1;",
        R"(internal_power () { power (cube) { values ("0, 1", "10, 11", "100, 101", "110, 111"); } })",
        R"(power_lut_template (cube) { variable_1 : input_transition_time; variable_2 : total_output_net_capacitance;
           variable_3 : equal_or_opposite_output_net_capacitance; index_1 ("0, 1"); index_2 ("0, 1"); index_3 ("0, 1"); })");
    EXPECT_NEAR(cell.outputs.at(0).energies.at(0).tables.rise.at(0.0005, 0.002), 1e-3 * (50 + 20 + 2), 1e-12);
}

TEST(Liberty, EachEdgeMayHaveItsOwnGroupAndTheDefaultConditionsScaleIt) {
    const Cell cell = cell_with(
        "cell_leakage_power : 1;", R"(
        timing () { related_pin : A; timing_type : combinational_fall; cell_fall (scalar) { values ("70"); } }
        timing () { related_pin : A; timing_type : combinational_rise; cell_rise (scalar) { values ("50"); } })",
        R"(LOW = 1.5; operating_conditions (low) { voltage : LOW; } default_operating_conditions : low;
           k_volt_cell_rise : -0.4;)");
    ASSERT_EQ(cell.outputs.at(0).delays.size(), 1U);
    EXPECT_NEAR(cell.outputs[0].delays[0].tables.rise.at(0, 0), 0.050 * (1 + 0.4 * 0.5), 1e-12);
    EXPECT_NEAR(cell.outputs[0].delays[0].tables.fall.at(0, 0), 0.070, 1e-12);
    EXPECT_EQ(cell.supply_v, 1.5);
}

TEST(Liberty, PinsMayShareAGroupAndHaveACapacitanceForEachEdge) {
    const std::string text = with_change(
        tiny_library(),
        "pin (A) { direction : input; capacitance : 1; }\n    pin (B) { direction : input; capacitance : 1; "
        "}",
        R"(pin (A, B) { direction : input; comment : "a \"pair\""; rise_capacitance : 2; fall_capacitance : 9; // old
           fall_capacitance : 3; })");
    const Cell nand = read_cell_library(text, "x.lib").cells.at(2);
    ASSERT_EQ(nand.inputs.size(), 2U);
    EXPECT_NEAR(nand.inputs[1].capacitance, 0.003, 1e-12);
}

TEST(Liberty, AFlipFlopsOtherInputsAreTiedOffAndItMayInvert) {
    const std::string text = with_change(
        tiny_library(tiny_cell(
            "SCAN", {"RN", "SI", "SE", "D", "CK"}, "N", 1, 1,
            R"*(ff (N, NN) { next_state : "!(D !SE + SI SE)"; clocked_on : "(CK)"; clear : "RN'"; })*")),
        "cell (DFF) {", "cell (DFF) { dont_use : TRUE;");
    const CellLibrary library = read_cell_library(text, "x.lib");
    const Cell& cell = library.cells[library.flip_flop];
    std::string ties;
    for (const Cell::Tie& tie : cell.ties) ties += fmt::format("{}={:d} ", tie.name, tie.level);
    EXPECT_EQ(ties, "RN=1 SI=0 SE=0 ");
    EXPECT_EQ(cell.inputs.at(Cell::data_pin).name, "D");
    EXPECT_EQ(cell.outputs.at(0).function, ~variable_table(Cell::stored_bit));
}

TEST(Liberty, ACellThatLacksAFigureIsNotUsed) {
    const CellLibrary library = read_cell_library(
        with_change(tiny_library(), "cell (XOR) {\n    area : 3;", "cell (XOR) {"), "x.lib");
    EXPECT_EQ(library.cells.size(), 4U);
    EXPECT_EQ(library.note, "XOR lacks an area, and is not used.");
}

TEST(Liberty, ALibraryMayBeInSeveralFilesGzippedOrIncludedEachWithItsOwnUnits) {
    const Scratch scratch;
    const std::string gates =
        scratch.write("gates.lib", with_change(tiny_library(), "(tiny)", "(tiny_gates)"));
    scratch.write("and.inc",
                  "\xEF\xBB\xBF" + with_change(tiny_cell("AND", {"A", "B"}, "A&B", 2, 1), "\n", "\r\n"));
    const std::string more =
        R"(library (tiny_more) { time_unit : "1ns"; leakage_power_unit : "1uW"; nom_voltage : 2;
        include_file (and.inc); })";
    ASSERT_EQ(run_program({"gzip", scratch.write("more.lib", more)}).exit_code, 0);
    const std::string packed = scratch.path("more.lib.gz");

    const CellLibrary library = load_cell_library({gates, packed});
    EXPECT_EQ(library.name, "tiny");
    EXPECT_EQ(library.cells.back().outputs.at(0).delays.at(0).tables.rise.at(0, 0), 2);
    EXPECT_EQ(library.cells.back().leakages.at(0), 10);
    scratch.write("and.inc", tiny_cell("AND", {"A", "B"}, "A&B", 3, 1));
    EXPECT_NE(load_cell_library({gates, packed}).digest, library.digest);

    const std::string bytes = content_of(packed);
    for (const auto& [other, message] :
         {std::pair(scratch.write("cut.lib.gz", bytes.substr(0, bytes.size() - 9)), "unexpected end of file"),
          {scratch.write("low.lib", with_change(more, "voltage : 2", "voltage : 1")),
           "AND is for 1 V, but INV"}}) {
        const std::vector<std::string> files = {gates, other};
        EXPECT_THAT([&] { load_cell_library(files); },
                    ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(message)));
    }
}

TEST(Liberty, RandomDamageIsReadOrRefusedAndNeverCrashes) {
    const std::string good = tiny_library(cell_with_table(
        "input_net_transition", "total_output_net_capacitance", R"(values ("1, 2", "3, 4");)"));
    const std::string symbols("(){}\";:,\\/*!' \n0-e\0", 19);
    std::mt19937 random(17);
    int refused = 0;
    for (int i = 0; i < 1000; ++i) {
        std::string text = good;
        text.replace(random() % text.size(), random() % 4, random() % 2, symbols[random() % symbols.size()]);
        const std::string error = liberty_error(text);
        if (error == "no error") continue;
        ASSERT_THAT(error, ::testing::StartsWith("x.lib:"));
        ++refused;
    }
    EXPECT_GT(refused, 200);
}

// From a library that is refused, the fuzzer would hardly reach the choice of cells.
TEST(Liberty, TheFuzzersSeedIsAWholeLibrary) {
    EXPECT_EQ(read_cell_library(content_of(ISOVP_SOURCE "/fuzz/seed.lib"), "seed.lib").note, "");
}

}  // namespace
}  // namespace isovp::testing
