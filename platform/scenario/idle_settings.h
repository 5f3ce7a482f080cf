// Settings that would have no effect on a run.
#pragma once

#include "platform/scenario/settings.h"

namespace isovp {

/// Throws InputError if `--set` changes a part that the design lacks. A file may describe such a part, for a
/// sweep or a later `--set` to add it. So may a command line that itself takes the part away, as that of a
/// sweep's point does.
void refuse_idle_settings(const Settings& settings);

}  // namespace isovp
