// What no order of a block's formulas can beat: its critical path, and what its resources need. Those are the
// multipliers, the adders and the issue slot.
#pragma once

#include "platform/compiler/dependences.h"

namespace isovp::routines {

Cycles lower_bound(const std::vector<Node>& nodes, const ScheduleTarget& target);

/// The same, after asking of each formula how long the resources need for all before it, and for all after it
/// (Langevin and Cerny's recursion). It takes cubic time, so a large block gets the plain bound.
Cycles sharper_lower_bound(std::vector<Node> nodes, const ScheduleTarget& target);

}  // namespace isovp::routines
