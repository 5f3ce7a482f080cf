// Runs a sweep's missing points on this machine.
#pragma once

#include "platform/studies/sweep/sweep.h"

namespace isovp {

/// At most `jobs` at a time. A stop signal ends those under way.
void run_locally(Sweep& sweep, unsigned jobs);

}  // namespace isovp
