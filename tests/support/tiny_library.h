// A Liberty library whose figures are round numbers, so that a test can work out delays and energies by hand.
// Its supply is 2 V, and every input has 1 fF: an edge takes 2 fJ for each input that it drives.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

namespace isovp::testing {

inline std::string tiny_timing(const std::string& related_pins, int delay_ps) {
    std::string tables;
    for (const char* type : {"cell_rise", "cell_fall", "rise_transition", "fall_transition"})
        tables += fmt::format(" {} (scalar) {{ values (\"{}\"); }}", type, delay_ps);
    return fmt::format("timing () {{ related_pin : \"{}\";{} }}", related_pins, tables);
}

/// Each edge of its output takes that delay, and that energy inside the cell.
inline std::string tiny_cell(const std::string& name, const std::vector<std::string>& inputs,
                             const std::string& function, int delay_ps, int energy_fj,
                             const std::string& more = "") {
    std::string pins;
    for (const std::string& input : inputs)
        pins += fmt::format("    pin ({}) {{ direction : input; capacitance : 1; }}\n", input);
    return fmt::format(R"(  cell ({0}) {{
    area : {5}; cell_leakage_power : 10;
{1}{6}    pin (Y) {{
      direction : output; function : "{2}";
      {3}
      internal_power () {{ power (scalar) {{ values ("{4}"); }} }}
    }}
  }}
)",
                       name, pins, function, tiny_timing(fmt::to_string(fmt::join(inputs, " ")), delay_ps),
                       energy_fj, inputs.size() + 1, more);
}

inline std::string tiny_library(const std::string& more_cells = "") {
    return "library (tiny) {\n  time_unit : \"1ps\"; leakage_power_unit : \"1nW\";\n"
           "  capacitive_load_unit (1, ff); nom_voltage : 2;\n" +
           tiny_cell("INV", {"A"}, "!A", 32, 3) + tiny_cell("BUF", {"A"}, "A", 32, 5) +
           tiny_cell("NAND", {"A", "B"}, "!(A B)", 40, 7) + tiny_cell("XOR", {"A", "B"}, "A^B", 80, 11) +
           tiny_cell("DFF", {"CK", "D"}, "IQ", 100, 13,
                     "    ff (IQ, IQN) { next_state : \"D\"; clocked_on : \"CK\"; }\n") +
           more_cells + "}\n";
}

}  // namespace isovp::testing
