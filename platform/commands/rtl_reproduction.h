// The command that repeats a failure of RTL, and writes its waveform.
#pragma once

#include <fmt/format.h>

#include "platform/commands/commands.h"
#include "platform/host/shell.h"
#include "platform/host/text/printable.h"
#include "platform/rtl/rtl_outcome.h"

namespace isovp {

/// The words of a command of isovp on the same scenario.
inline std::vector<std::string> scenario_command(const std::string& name, const ScenarioOptions& options) {
    std::vector<std::string> words = {"isovp", name, options.scenario};
    for (const std::string& setting : options.overrides) words.insert(words.end(), {"--set", setting});
    return words;
}

/// A sentence to end the failure's message with. `command` must meet the failure again, and if `stretch` is
/// given, in those cycles of `clock`.
inline std::string how_to_reproduce(std::vector<std::string> command,
                                    const std::optional<RtlFailure::Stretch>& stretch, const Clock& clock) {
    constexpr Cycles margin = 64;
    command.insert(command.end(), {"--vcd", "failure.vcd"});
    if (stretch) {
        const Cycles first = stretch->first - std::min(stretch->first, margin);
        for (const auto& [edge, cycle] : {std::pair("start", first), {"stop", stretch->last + margin}}) {
            command.insert(command.end(),
                           {"--set", fmt::format("trace.{}_s={}", edge, to_seconds(clock.time_of(cycle)))});
        }
    }
    return ". To see it in a waveform: " + printable(shell_command(command));
}

}  // namespace isovp
