// The settings of the field ALU.
#pragma once

#include "ip/multiplier/multiplier.h"

namespace isovp {

class ForeignMultipliers;

struct FaluConfig {
    unsigned multipliers = 1;
    unsigned adders = 1;
    Cycles add_latency = 2;
    Cycles scale_latency = 1;  ///< at least; see adder_timing.h
    Cycles subtract_extra = 0;
    Cycles correction_extra = 0;    ///< with any, the time depends on the data
    unsigned carry_compaction = 0;  ///< levels, each of which halves an FPGA's carry chain
    MultiplierConfig multiplier;
    ForeignMultipliers* foreign_multipliers = nullptr;  ///< null for the kind's own arithmetic
};

}  // namespace isovp
