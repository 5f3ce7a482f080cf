// The pictures of the run's page.
#pragma once

#include "platform/run/run_history.h"
#include "platform/views/page/markup.h"
#include "platform/views/rom/schedule.h"

namespace isovp {

/// The SoC's modules and the users' devices, shaded by their share of the energy.
Markup block_diagram(const std::vector<ModuleEnergy>& energy);

/// Regions, routines, the units' load and power, over one time axis.
Markup time_chart(const Report& report, const RunHistory& history);

/// A row for each micro-operation, over cycles.
Markup schedule_chart(const CommandSchedule& schedule);

}  // namespace isovp
