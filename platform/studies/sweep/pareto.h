// The Pareto front of three costs.
#pragma once

#include <array>
#include <vector>

namespace isovp {

using Costs = std::array<double, 3>;

/// For each entry, whether no other is as low in all three costs and lower in one. Takes n log n steps.
std::vector<bool> pareto_front(const std::vector<Costs>& entries);

}  // namespace isovp
