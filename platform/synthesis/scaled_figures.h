// What blocks cannot give: the figures of memories and of the CPU, and the transistors' threshold.
#pragma once

#include "platform/run/technology.h"

namespace isovp {

double estimated_threshold_v(double supply_v);

/// Needs the word multiplier's figures and the nominal supply. technology_text.cpp names each source.
void add_scaled_figures(Technology& technology);

}  // namespace isovp
