// What traces and logs are to cover.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "ip/core/probe.h"
#include "platform/run/time_span.h"

namespace isovp {

/// In the order of Detail.
constexpr std::array<std::string_view, 4> detail_names = {"overview", "commands", "operations", "full"};

struct TraceConfig {
    TimeSpan limits;
    std::string region;   ///< empty for any
    std::string routine;  ///< likewise
    std::uint64_t first_call = 1;
    std::uint64_t calls = 1;
    std::optional<Detail> detail;  ///< nothing for the level that suits the window
    std::string signals;           ///< patterns, with commas between them
    bool clocks = false;
    double max_mb = 0;
};

}  // namespace isovp
