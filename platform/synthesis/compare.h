// Synthesizes a trial's RTL, and sets its figures beside the model's. Both throw InputError.
#pragma once

#include "platform/host/output_file.h"
#include "platform/scenario/scenario_job.h"
#include "platform/synthesis/comparison.h"
#include "platform/synthesis/trial.h"

namespace isovp {

GateComparison compare_on_fpga(const Trial& trial);

struct GateOptions {
    unsigned products = 0;               ///< over which the energy is measured
    OutputFile* netlist_file = nullptr;  ///< gets the gates, unless it is null
};

GateComparison compare_in_library(const Trial& trial, const ScenarioJob& job, const CellLibrary& library,
                                  const GateOptions& options);

}  // namespace isovp
