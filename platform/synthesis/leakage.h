// A netlist's leakage, as OpenSTA's `report_power` finds it when it is given no activity.
//
// A cell's leakage depends on the levels of its pins. The circuit's inputs and its clock are high half of the
// time, and that probability is carried through the gates and flip-flops as if all nets were independent.
#pragma once

#include "platform/synthesis/netlist.h"

namespace isovp {

/// Throws InputError, which starts with `origin`, if the logic has a loop.
double leakage_uw(const Netlist& netlist, const std::string& origin);

}  // namespace isovp
