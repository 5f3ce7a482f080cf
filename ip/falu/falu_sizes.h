// The sizes of the field ALU that the circuits around it depend on. rtl/isovp_falu_sizes.svh has the same.
#pragma once

#include "ip/falu/falu_config.h"

namespace isovp {

struct FaluSizes {
    FaluSizes(const FaluConfig& config, const Multiplier& multiplier);

    unsigned result_ports = 0;
    std::uint64_t places = 0;    ///< for operations that have started by a cycle, and end in a later one
    Cycles longest_latency = 0;  ///< of any operation
};

}  // namespace isovp
