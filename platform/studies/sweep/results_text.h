// A sweep's results for a terminal.
#pragma once

#include "platform/studies/sweep/results.h"

namespace isovp {

/// The front, and the best design within each budget.
std::string front_text(const SweepResults& results);

/// The commonest reasons why points did not pass. Empty if all did.
std::string trouble_text(const SweepResults& results);

}  // namespace isovp
