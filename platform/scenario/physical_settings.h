// The settings that area, clock and energy follow from: the technology, its supply, the clocks, and a user's
// own figures for a multiplier.
#pragma once

#include "platform/run/job.h"
#include "platform/scenario/settings.h"

namespace isovp {

/// For the kinds whose circuit isovp does not know.
std::vector<Setting> stated_figure_settings();
StatedFigures stated_figures(const Settings& settings);

// Both throw InputError.
void choose_technology(Job& job, const Settings& settings);

/// Resolves `max`, and notes each clock that is beyond its estimate. Needs the technology, the multiplier
/// and the memories' sizes.
void choose_clocks(Job& job, const Settings& settings);

/// The technology to set beside gates of that cell library, at the library's supply: the scenario's if it
/// names one, or else the built-in one that was measured on the library, if there is one. `notes` gets what
/// the user should know of the choice.
std::optional<Technology> technology_for_library(const Settings& settings, const std::string& library,
                                                 double supply_v, Texts& notes);

}  // namespace isovp
