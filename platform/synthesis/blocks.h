// Measures the small blocks of files/isovp_block.sv in a cell library, and derives a technology from them.
#pragma once

#include "platform/run/technology.h"
#include "platform/synthesis/cell_library.h"

namespace isovp {

/// The logic's coefficients are measured. Those of memories and the CPU are scaled from 45 nm, and the
/// threshold is estimated.
Technology characterise(const CellLibrary& library);

}  // namespace isovp
