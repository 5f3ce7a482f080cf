#include "platform/synthesis/steps.h"

#include <fmt/format.h>

#include "platform/host/cache.h"
#include "platform/host/machine.h"

namespace isovp {

std::string announced_step(const std::string& doing, const SynthesisStep& make, std::size_t parts) {
    const Stopwatch stopwatch;
    Progress progress(doing, parts);
    std::string result = make(progress);
    announce(fmt::format("{} ... {:.1f} s", doing, stopwatch.seconds()));
    return result;
}

std::string cached_step(const std::string& name, const std::string& inputs, const std::string& doing,
                        const SynthesisStep& make, std::size_t parts) {
    return cached(name, inputs, [&](bool /*kept*/) { return announced_step(doing, make, parts); });
}

}  // namespace isovp
