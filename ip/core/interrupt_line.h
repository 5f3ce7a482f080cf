// A level-sensitive interrupt line that can be asked ahead of the kernel's time.
//
// A signal changes at kernel time, which a CPU that runs ahead would see late, by an amount that depends on
// the quantum. So a source tells when its next edge can come.
#pragma once

#include <functional>

#include "ip/core/clock.h"

namespace isovp {

/// If the line is high, it returns a time of at most `now`. If the line is low, it returns the earliest time
/// at which it could rise without an access to a device, or `never`. Calls and accesses must come in the
/// order of their times.
using InterruptLine = std::function<Picoseconds(Picoseconds now)>;

}  // namespace isovp
