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

    /// Modules that are not made of gates. Their ports become the design's own, named by their paths, as in
    /// `u_rom.word_o`.
    std::string memory_text = {};
    std::vector<std::string> memories = {};
    NamedTexts images = {};        ///< the files that the rest loads with $readmemh
    std::string data_folder = {};  ///< where it finds any others
};

}  // namespace isovp
