// The second stage of resolving a scenario: its firmware, and the settings that follow from what that says of
// itself.
#pragma once

#include "platform/scenario/scenario_job.h"

namespace isovp {

struct Workload {
    Settings settings;  ///< the scenario's, with the firmware's own where those leave one open
    std::optional<Image> image = {};
    routines::Program routines = {};
    std::set<std::size_t> uncalled = {};
    BigInt prime = 0;
    Variables variables = {};
};

/// Throws InputError if the firmware and the settings do not go together.
Workload load_workload(const Settings& written, Purpose purpose);

}  // namespace isovp
