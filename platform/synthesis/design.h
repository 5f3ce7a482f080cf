// RTL as synthesis takes it.
#pragma once

#include <string>
#include <vector>

#include "platform/rtl/verilator.h"

namespace isovp {

struct GateDesign {
    std::string label;   ///< for people, as in "the multiplier"
    std::string origin;  ///< messages start with it
    std::string top;
    std::string clock;
    std::string text;  ///< SystemVerilog with nothing left to include
    NamedTexts parameters = {};

    NamedTexts images = {};        ///< the files that it loads with $readmemh
    std::string data_folder = {};  ///< where it finds any others

    /// Whether each isovp_clock_gate is one in a cell library. Otherwise, and on an FPGA, it is an enable.
    bool gates_clocks = false;

    /// Modules that are block RAM on an FPGA, and macros in a cell library. There their ports become the
    /// design's own, named by their paths, as in `u_rom.word_o`.
    std::string memory_text = {};
    std::vector<std::string> memories = {};

    /// Modules that keep their boundaries on an FPGA, each with the part of the report that it counts for.
    NamedTexts parts_by_module = {};
};

}  // namespace isovp
