// Recognises the hardware of a paper. A built-in scenario sets the coprocessor's clock only if it was built.
#pragma once

#include "ip/core/element.h"
#include "platform/scenario/settings.h"

namespace isovp {

/// Whether a built-in scenario has this very coprocessor, in this technology, with at least that clock.
bool is_published_clock(double mhz, const Settings& settings, const BigInt& prime);

}  // namespace isovp
