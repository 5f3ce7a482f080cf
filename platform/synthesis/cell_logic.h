// What a cell of a Liberty library computes, from its pins' functions and its group `ff`.
#pragma once

#include "platform/synthesis/cell.h"
#include "platform/synthesis/liberty_syntax.h"

namespace isovp {

struct CellLogic {
    Cell cell;  ///< with its kind, pins and functions, and no figures yet

    /// All that a condition may name: pins, supplies, and a flip-flop's state.
    NamedTables names;
};

/// Nothing for a cell that synthesis should not use. It uses gates of up to six inputs, and flip-flops and
/// clock gates for a rising clock.
std::optional<CellLogic> read_cell_logic(const LibertyGroup& group);

}  // namespace isovp
