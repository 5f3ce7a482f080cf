// A Liberty file: the cells that synthesis may use, and those among them that have a fixed role.
#pragma once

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
    std::string name;
    double supply_v = 0;
    double ns_per_time_unit = 0;
    std::vector<Cell> cells;

    // Places in `cells`.
    std::size_t buffer = 0;
    std::size_t flip_flop = 0;
    std::optional<std::size_t> full_adder;

    std::string text;    ///< the file without the other cells, for the tools
    std::string digest;  ///< of that text

    /// Of the buffer with a full load of its own kind. Inputs and the clock are given that transition time.
    double typical_slew_ns = 0;
    double typical_delay_ns = 0;
};

/// Throws InputError if the text is no Liberty library, or lacks cells or tables that synthesis needs.
CellLibrary read_cell_library(const std::string& text, const std::string& file);

CellLibrary load_cell_library(const std::string& path);

}  // namespace isovp
