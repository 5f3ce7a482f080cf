// How far the figures of area, clock and energy can be trusted. docs/synthesis.md has the measurements.
#pragma once

#include <string_view>

namespace isovp {

constexpr std::string_view accuracy_caveat =
    "In Nangate45, the five kinds of multiplier with RTL at 102 bits, and the default coprocessor's logic up "
    "to "
    "511 bits, were within 7% in area, 17% in clock and 6% in energy of their gates, which have no "
    "placement, "
    "clock tree or wires. Other settings may be further off. The other kinds, the memories, the CPU and an "
    "FPGA's clock are estimates, whose energy may be off by a factor of several.";

}  // namespace isovp
