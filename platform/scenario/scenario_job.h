// Turns settings into the typed job that a simulation takes, in one direction: files and `--set` (loader.h),
// then what the firmware says of itself (workload.h), then the derived values, which go into the job. No code
// outside this folder knows a setting by its key.
#pragma once

#include "platform/run/job.h"
#include "platform/scenario/settings.h"

namespace isovp {

struct ScenarioJob : Job {
    Settings
        scenario;  ///< every setting, for `show`; a size to fit is `auto`, so that it still fits if edited
    Settings settings;  ///< the same with those sizes, for reports
};

enum class Purpose {
    run,
    /// `field.prime` need not be the firmware's own.
    inspect_image,
    /// Likewise, and a built-in protocol's default image stands in for any other, so that none need be built.
    inspect,
};

/// The cheaper of the two inspections, unless the stand-in would give other sizes and clocks than a run has.
Purpose purpose_for_figures(const Settings& settings);

/// What runs, as in "csidh512 keygen, ctidh". Only a job's settings have the firmware's defaults.
std::string workload_title(const Settings& settings);

/// Throws InputError if the parts do not go together.
ScenarioJob prepare_job(const Settings& written, Purpose purpose = Purpose::run);

}  // namespace isovp
