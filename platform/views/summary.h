// A run's report as a person reads it.
#pragma once

#include "platform/report/report.h"
#include "platform/scenario/settings.h"

namespace isovp {

// The phrases that it shares with the page.
std::string workload_text(const Settings& settings);
std::string design_text(const Report& report, const Settings& settings);
std::string state_in_words(const std::string& state);
std::string peak_text(const PeakPower& peak);

std::string summary_text(const Report& report, const Settings& settings);

}  // namespace isovp
