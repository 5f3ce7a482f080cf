// Frees a block's formulas from false dependences: copies, repeated formulas and unused results vanish, and
// a value goes to a temporary unless it is the last one of a variable that outlives the block.
#pragma once

#include "platform/compiler/flow_graph.h"

namespace isovp::routines {

void rename(FlowGraph& graph);

}  // namespace isovp::routines
