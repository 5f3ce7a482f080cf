// The vector unit's line in the energy and area accounts. The counts follow from what its instructions do. No
// RTL stands behind them.
#pragma once

#include "ip/core/activity.h"
#include "ip/vector/vector_config.h"

namespace isovp {

/// A lane that is not active does not switch.
Usage vector_usage(const VectorConfig& config, const VectorCounters& counters);

}  // namespace isovp
