// A sweep's results as a web page.
#pragma once

#include "platform/studies/sweep/results.h"

namespace isovp {

/// Its links lead to the files beside it in the sweep's folder.
std::string results_page(const SweepResults& results);

}  // namespace isovp
