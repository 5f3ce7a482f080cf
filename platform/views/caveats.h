// How far the figures of area, clock and energy can be trusted. docs/synthesis.md has the measurements.
#pragma once

#include <string_view>

namespace isovp {

constexpr std::string_view accuracy_caveat =
    "At 128 to 768 bits, montgomery, systolic and ffm2 with their default settings and the logic around them "
    "were within 9% in area, 17% in clock and 22% in energy of their gates, which have no placement, clock "
    "tree or wires. Of the other kinds, only barrett and radix have RTL behind their figures. The rest, the "
    "memories, the CPU and an "
    "FPGA's clock are estimates, whose energy may be off by a factor of several.";

}  // namespace isovp
