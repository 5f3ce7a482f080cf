// Orders a block's formulas for a controller that issues them in order.
//
// The order only affects time: the controller checks every dependence again as it runs.
#pragma once

#include "platform/compiler/dependences.h"

namespace isovp::routines {

/// From the first issue until the last result can be read, on an idle machine.
struct ScheduleLength {
    Cycles cycles = 0;
    Cycles lower_bound = 0;
};

ScheduleLength schedule(std::vector<Instruction>& formulas, const ScheduleTarget& target);

}  // namespace isovp::routines
