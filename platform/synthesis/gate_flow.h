// From RTL to the area, clock and energy of its gates. Blocks and whole units go the same way.
#pragma once

#include "platform/synthesis/design.h"
#include "platform/synthesis/gate_simulator.h"
#include "platform/synthesis/netlist.h"
#include "platform/synthesis/opensta.h"
#include "platform/synthesis/stimulus.h"

namespace isovp {

class GateCircuit {
public:
    /// Synthesizes the design. The arguments must outlive it. All of it throws InputError.
    GateCircuit(const GateDesign& design, const CellLibrary& library);

    const Netlist& netlist() const { return netlist_; }
    double leakage_uw() const;
    SlowestPath slowest_path() const;
    GateActivity activity(const Stimulus& stimulus) const;

private:
    const GateDesign& design_;
    const CellLibrary& library_;
    Netlist netlist_;
    std::string identity_;  ///< of the netlist and the library, for the cache
};

}  // namespace isovp
