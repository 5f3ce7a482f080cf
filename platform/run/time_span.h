// A stretch of simulated time.
#pragma once

#include "ip/core/clock.h"

namespace isovp {

/// Either end is `never` while it is not known.
struct TimeSpan {
    Picoseconds start = 0;
    Picoseconds stop = never;
};

}  // namespace isovp
