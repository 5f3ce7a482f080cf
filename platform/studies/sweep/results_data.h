// A sweep's results for other programs, a row for each point. Users' scripts read these columns: add to them,
// but never rename or remove one.
#pragma once

#include <boost/json/object.hpp>

#include "platform/studies/sweep/results.h"

namespace isovp {

std::string results_csv(const SweepResults& results);

/// The same rows, as objects; and the front and the budgets, which name rows by their index.
boost::json::object results_json(const SweepResults& results);

}  // namespace isovp
