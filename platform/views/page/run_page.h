// The page of `run --html`: where a run's time and energy went. It is one file, and needs no network.
#pragma once

#include <string>

#include "platform/run/run_history.h"
#include "platform/scenario/scenario_job.h"

namespace isovp {

/// `command` reproduces the run.
std::string run_page(const Report& report, const RunHistory& history, const ScenarioJob& job,
                     const std::string& command);

}  // namespace isovp
