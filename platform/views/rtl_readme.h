// The README of an exported folder of RTL: what a SoC team must know of that one design.
#pragma once

#include "platform/rtl/folder_contents.h"
#include "platform/run/job.h"
#include "platform/run/report.h"

namespace isovp {

/// `report` is that of the recorded run.
std::string rtl_readme(const ExportedDesign& design, const Job& job, const Report& report);

}  // namespace isovp
