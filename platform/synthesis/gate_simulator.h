// An event-driven simulation of a netlist with its cells' delays, which adds up the energy of every edge.
//
// An edge costs ½CV² for the inputs that its net drives, and the internal energy that the library gives for
// that cell, transition time, load and state. Delays are inertial: a glitch counts unless it is shorter than
// the delay of the gate that would pass it on. Clocks are ideal: a pulse reaches all its flip-flops at
// once, unless a clock gate holds it back.
//
// It is written here because no packaged tool does this: Debian's OpenSTA reads no activity, Verilator has no
// delays and so no glitches, and Icarus would take hours for one product.
#pragma once

#include "platform/host/progress.h"
#include "platform/synthesis/netlist.h"
#include "platform/synthesis/stimulus.h"

namespace isovp {

/// Of the measured cycles.
struct GateActivity {
    double energy_pj = 0;  ///< without leakage
    std::uint64_t edges = 0;
    std::uint64_t values_checked = 0;  ///< in all cycles
};

/// All flip-flops start at 0. `progress` advances with each cycle. Throws InputError, which
/// starts with `origin`, if the logic has a loop or an output is not as expected.
GateActivity simulate_gates(const Netlist& netlist, const CellLibrary& library, const Stimulus& stimulus,
                            const std::string& origin, Progress& progress);

}  // namespace isovp
