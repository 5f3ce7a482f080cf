#include "platform/studies/sweep/pareto.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace isovp {

std::vector<bool> pareto_front(const std::vector<Costs>& entries) {
    std::vector<std::size_t> order(entries.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](std::size_t a, std::size_t b) { return entries[a] < entries[b]; });

    // In this order only an earlier entry can beat a later one, and it is no higher in the first cost. The
    // staircase holds the front of the earlier ones in the other two: as the second rises, the third falls.
    std::map<double, double> staircase;
    std::vector<bool> front(entries.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Costs& costs = entries[order[i]];
        if (i > 0 && costs == entries[order[i - 1]]) {
            front[order[i]] = front[order[i - 1]];
            continue;
        }
        auto step = staircase.upper_bound(costs[1]);
        if (step != staircase.begin() && std::prev(step)->second <= costs[2]) continue;
        while (step != staircase.end() && step->second >= costs[2]) step = staircase.erase(step);
        staircase[costs[1]] = costs[2];
        front[order[i]] = true;
    }
    return front;
}

}  // namespace isovp
