// The one place where counts become energy. docs/energy.md gives the equations and how far to trust them.
#pragma once

#include "ip/core/activity.h"
#include "platform/run/report.h"
#include "platform/run/technology.h"

namespace isovp {

constexpr std::string_view energy_caveat =
    "Energy is an estimate from event counts: it ranks designs, but may be off by a factor of several.";

/// Lines of one module's name are summed.
std::vector<ModuleEnergy> energy_by_module(const std::vector<Usage>& usage, const Technology& technology,
                                           Picoseconds time);

}  // namespace isovp
