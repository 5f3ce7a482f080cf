// Synthesis with Yosys. docs/evidence/gates.md explains the recipe.
#pragma once

#include "platform/synthesis/cell_library.h"
#include "platform/synthesis/design.h"
#include "platform/synthesis/fpga_statistics.h"

namespace isovp {

// Both throw InputError if Yosys is missing or does not take the design.

/// The design in the library's cells, still without buffers, as BLIF.
std::string map_to_cells(const GateDesign& design, const CellLibrary& library);

/// For a Xilinx 7-series FPGA, by the parts of `design.parts_by_module`.
std::map<std::string, FpgaResources> map_to_fpga(const GateDesign& design);

/// As in "Yosys 0.23".
std::string yosys_version();

}  // namespace isovp
