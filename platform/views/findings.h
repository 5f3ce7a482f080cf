// Faults and misuse, as text and as JSON.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include "platform/run/report.h"

namespace isovp {

/// "in main (main.c:12)", as far as that is known.
std::string place_text(const StackFrame& frame);

/// The fault's call stack and last instructions, and each misuse. Empty if there are none.
std::string findings_text(const Report& report);

boost::json::object finding_json(const Finding& finding);
boost::json::array findings_json(const std::vector<Finding>& findings);

/// The line `RTL` of a summary.
std::string rtl_text(const RtlOutcome& rtl);

/// The field `rtl` of a report.
boost::json::object rtl_json(const RtlOutcome& rtl);

}  // namespace isovp
