// Where a module that runs ahead of the kernel pauses, so that its counters can be read as of that cycle.
#pragma once

#include <functional>

#include "ip/core/clock.h"

namespace isovp {

struct SamplePoint {
    static constexpr Cycles usual_lead = 1 << 17;

    Cycles next = never;
    /// A stalled access gives way to the kernel after so many cycles, so that limits, signals and traces are
    /// served. Samples wait in memory until then.
    Cycles longest_lead = usual_lead;

    /// Takes a sample of the counters. Their values are valid from the cycle `next` up to the cycle given.
    /// Returns the cycle of the next sample, or `never`.
    std::function<Cycles(Cycles reached)> take;

    void reach(Cycles cycle) {
        if (cycle >= next) next = take(cycle);
    }
};

}  // namespace isovp
