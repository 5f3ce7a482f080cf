// Reading cell libraries: expressions, tables, units, and files that are damaged.
#include <gmock/gmock.h>

#include <random>

#include "ip/core/error.h"
#include "platform/synthesis/cell_library.h"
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
    for (const char* text : {"", "A &", "(A", "A)", "D", "A + + B1"})
        EXPECT_FALSE(evaluate_expression(text, three_names)) << text;
    EXPECT_FALSE(evaluate_expression(std::string(100000, '(') + "A", three_names));
}

std::string cell_with_table(const std::string& first_variable, const std::string& second_variable,
                            const std::string& table) {
    return fmt::format(R"(
  lu_table_template (shape) {{ variable_1 : {}; variable_2 : {}; index_1 ("1, 2"); index_2 ("1, 2"); }}
  cell ("SLOW") {{ /* a comment */
    area : 9 ;
    pin (A) {{ direction : "input"; }}
    pin (Y) {{ direction : output; function : "A'";
      timing () {{ related_pin : "A"; cell_rise (shape) {{ {} }} }} }} }}
)",
                       first_variable, second_variable, table);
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
    EXPECT_THAT(library.text, ::testing::Not(::testing::ContainsRegex("BANNED|FALLING")));
    EXPECT_EQ(read_cell_library(library.text, "again.lib").cells.size(), 6U);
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
             {with_change(good, "\"32\"", "\"3x\""), "x.lib:10: '3x' in values is not a number"},
             {with_change(good, "\"40\"", "\"40, 41\""), "has 2 values, but its indices need 1"},
             {with_change(good, "1ps", "1 furlong"), "is no unit"},
             {with_change(good, "nom_voltage", "other"), "no nom_voltage"},
             {with_change(good, "clocked_on : \"CK\"", "clocked_on : \"!CK\""), "no plain flip-flop"},
             {with_change(good, "internal_power", "other"), "no internal_power tables"}})
        EXPECT_THAT(liberty_error(text), ::testing::HasSubstr(message));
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

}  // namespace
}  // namespace isovp::testing
