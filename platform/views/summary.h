// A run's report as a person reads it.
#pragma once

#include "platform/run/job.h"
#include "platform/run/report.h"

namespace isovp {

// The phrases that it shares with the page.
std::string design_text(const Job& job);
std::string state_in_words(const std::string& state);
std::string area_text(const ModuleArea& area);  ///< with the fitted figures marked
std::string peak_text(const PeakPower& peak);

std::string summary_text(const Report& report, const Job& job);

}  // namespace isovp
