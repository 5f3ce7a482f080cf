// The slow steps of a synthesis. Each is kept in the cache, and is announced when it has been done.
#pragma once

#include <functional>
#include <string>

#include "platform/host/progress.h"

namespace isovp {

using SynthesisStep = std::function<std::string(Progress&)>;

/// `doing` is a phrase such as "Timing the multiplier with OpenSTA". `parts` is for a step that counts them.
std::string announced_step(const std::string& doing, const SynthesisStep& make, std::size_t parts = 0);

/// The same, unless the cache has its result.
std::string cached_step(const std::string& name, const std::string& inputs, const std::string& doing,
                        const SynthesisStep& make, std::size_t parts = 0);

}  // namespace isovp
