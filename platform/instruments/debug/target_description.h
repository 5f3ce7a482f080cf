// GDB's target description: the XML that tells a debugger which registers a core has.
#pragma once

#include "platform/instruments/debug/gdb_protocol.h"

namespace isovp {

/// Beside the general registers, it has those that can be read.
std::string target_description(DebugTarget& target);

}  // namespace isovp
