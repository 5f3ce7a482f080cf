// The occupancy of the multipliers as text: a row for each product, a column for each cycle or few.
#pragma once

#include "platform/studies/measure/falu_bench.h"

namespace isovp {

std::string pipeline_diagram(const std::vector<TracedProduct>& products);

}  // namespace isovp
