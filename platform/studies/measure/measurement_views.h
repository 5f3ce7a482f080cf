// What `measure` has found, for people and for scripts.
#pragma once

#include <boost/json/object.hpp>

#include "platform/scenario/scenario_job.h"
#include "platform/studies/measure/falu_bench.h"

namespace isovp {

// `results` has the product, the sum and the difference of `--operands`, or is empty. `checked` counts only
// if the job has RTL.
std::string measurement_summary(const Job& job, const Measurement& measurement,
                                const boost::json::object& results, const RtlOutcome& checked);
boost::json::object measurement_json(const ScenarioJob& job, const Measurement& measurement,
                                     const boost::json::object& results, const RtlOutcome& checked);

}  // namespace isovp
