// Matches [workload], [input] and [expect] to the named variables of a firmware image.
#pragma once

#include <map>

#include "platform/run/job.h"
#include "platform/scenario/encoding.h"
#include "platform/scenario/settings.h"

namespace isovp {

/// Part of load_workload, whose settings get the operation, the algorithm and the bounds.
Variables bind_variables(Settings& settings, const Image& image);

/// Without [input] and [expect].
Settings without_values(Settings settings);

/// With that operation, and with more of [input] and [expect]. `origin` stands for them in messages.
Settings with_operation(Settings settings, const std::string& operation,
                        const std::map<std::string, Bytes>& inputs,
                        const std::map<std::string, Bytes>& expected, const std::string& origin);

}  // namespace isovp
