// Reads a cell's area, delays, energies and leakage from its Liberty group, by the rules of OpenSTA's source
// at 737b52f. isovp differs where it knows more. It simulates the cells' states, so it takes only the
// `internal_power` whose condition holds, where OpenSTA adds the unconditional one. It also counts
// `default_cell_leakage_power`, and an `internal_power` without a `related_pin`.
#pragma once

#include "platform/synthesis/cell_logic.h"
#include "platform/synthesis/library_header.h"

namespace isovp {

/// Completes `logic.cell`. Returns a figure that the cell lacks, as in "an area"; empty if it has all. Throws
/// InputError, which names the file and the line, for one that is malformed.
std::string read_cell_figures(const LibertyGroup& group, const LibraryHeader& header, CellLogic& logic);

}  // namespace isovp
