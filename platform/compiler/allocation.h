// Gives variables their slots and registers their numbers. Things whose lives do not overlap share.
#pragma once

#include "platform/compiler/flow_graph.h"

namespace isovp::routines {

/// Afterwards an operand in scratch has its offset from the start of scratch. Returns the slots needed, or
/// some number above `max_slots`.
unsigned allocate_slots(FlowGraph& graph);

/// r0 and the `arguments` registers after it keep their numbers. Returns the registers needed, or some number
/// above `register_count`.
unsigned allocate_registers(FlowGraph& graph, unsigned arguments);

}  // namespace isovp::routines
