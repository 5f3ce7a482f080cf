#include "platform/synthesis/steps.h"

#include <fmt/format.h>
#include <unistd.h>

#include "platform/host/cache.h"
#include "platform/host/outputs.h"
#include "platform/host/signals.h"

namespace isovp {

SynthesisSteps::SynthesisSteps(bool quiet)
    : quiet_(quiet), on_terminal_(!quiet && isatty(STDERR_FILENO) != 0) {}

std::string SynthesisSteps::run(const std::string& name, const std::string& inputs, const std::string& doing,
                                const std::function<std::string()>& make) {
    return cached(name, inputs, [&](bool /*kept*/) { return announced(doing, make); });
}

std::string SynthesisSteps::announced(const std::string& doing, const std::function<std::string()>& make) {
    if (quiet_) return make();
    doing_ = doing;
    stage_.clear();
    stopwatch_ = {};
    next_update_s_ = 0;
    tell(doing + " ...");
    try {
        std::string result = make();
        tell(fmt::format("{} {:.1f} s\n", on_terminal_ ? "\r\033[K" + doing + " ..." : "",
                         stopwatch_.seconds()));
        return result;
    } catch (...) {
        tell("\n");
        throw;
    }
}

void SynthesisSteps::progress(double share) {
    if (stop_signal() != nullptr) throw Interrupted();
    if (!on_terminal_ || stopwatch_.seconds() < next_update_s_) return;
    next_update_s_ = stopwatch_.seconds() + 0.2;
    tell(fmt::format("\r{} ... {:.0f}%\033[K", doing_, 100 * share));
}

void SynthesisSteps::reach(const std::string& stage) {
    if (quiet_ || stage.empty()) return;
    if (on_terminal_) {
        tell(fmt::format("\r{} ... {}, {:.0f} s\033[K", doing_, stage, stopwatch_.seconds()));
    } else if (stage != stage_) {
        tell(fmt::format(" {} ...", stage));
    }
    stage_ = stage;
}

}  // namespace isovp
