// The firmware's call stack, from the rules in its debug data.
#pragma once

#include "platform/cpu/cpu.h"
#include "platform/firmware/symbols.h"

namespace isovp {

/// It has at least one frame, and at most a few dozen.
CallStack call_stack(Cpu& cpu, const Symbols& symbols);

}  // namespace isovp
