// The CPU's line in the energy and area accounts.
#pragma once

#include "ip/core/activity.h"
#include "platform/cpu/engine/core.h"
#include "platform/run/technology.h"

namespace isovp {

/// Of one instruction, without its memory access.
double instruction_energy_j(const CoreProfile& core, InstructionClass kind, const Technology& technology);

Usage cpu_usage(const CoreProfile& core, const CoreCounters& counters);

}  // namespace isovp
