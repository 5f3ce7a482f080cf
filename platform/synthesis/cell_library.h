// One or more Liberty files: the cells that synthesis may use, and those among them that have a fixed role.
#pragma once

#include <map>
#include <optional>

#include "platform/synthesis/cell.h"

namespace isovp {

constexpr TruthTable full_adder_sum = variable_table(0) ^ variable_table(1) ^ variable_table(2);
constexpr TruthTable full_adder_carry =
    (variable_table(0) & variable_table(1)) | (variable_table(2) & (variable_table(0) ^ variable_table(1)));

/// No net drives more inputs than this, or more capacitance than so many buffers have. A tree of buffers
/// drives the rest.
constexpr unsigned most_fan_out = 10;
constexpr double most_load_in_buffers = 20;

struct CellLibrary {
    /// One of its files as OpenSTA gets it, with only what timing needs.
    struct TimingFile {
        std::string header;                        ///< the group `library`, still open
        std::map<std::string, std::string> cells;  ///< by their names
    };

    std::string name;
    double supply_v = 0;
    double ns_per_time_unit = 0;  ///< in the first of `timing_files`
    std::vector<Cell> cells;

    // Places in `cells`. The outputs of the flip-flop and of the full adder may be inverted.
    std::size_t buffer = 0;
    std::size_t flip_flop = 0;
    std::optional<std::size_t> full_adder;

    /// The library's smallest. If it has none, its flip-flop stands in, which is about a latch and a gate.
    Cell clock_gate;

    std::vector<TimingFile> timing_files;
    std::vector<std::string> paths;  ///< of all files that were read
    std::string digest;              ///< of their content
    std::string note;                ///< on the cells that lack a figure and are not used; empty if none does

    /// Of the buffer with a full load of its own kind. Inputs and the clock are given that transition time.
    double typical_slew_ns = 0;
    double typical_delay_ns = 0;
};

// Both throw InputError if a file is no Liberty library, if the files do not go together, or if they lack
// cells that synthesis needs.
CellLibrary read_cell_library(const std::string& text, const std::string& path);
CellLibrary load_cell_library(const std::vector<std::string>& paths);

}  // namespace isovp
