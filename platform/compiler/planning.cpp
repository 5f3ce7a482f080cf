#include "platform/compiler/planning.h"

#include <algorithm>
#include <limits>

namespace isovp::routines {

std::vector<unsigned> best_strategy(unsigned length, std::uint64_t multiply_cost,
                                    std::uint64_t evaluate_cost) {
    // A chain of n: m multiplications lead to a chain of n − m, whose isogenies each move the saved point;
    // that point then starts a chain of m.
    std::vector<std::uint64_t> cost(length + 1);
    std::vector<unsigned> split(length + 1);
    for (unsigned n = 2; n <= length; ++n) {
        cost[n] = std::numeric_limits<std::uint64_t>::max();
        for (unsigned m = 1; m < n; ++m) {
            const std::uint64_t total = cost[n - m] + cost[m] + m * multiply_cost + (n - m) * evaluate_cost;
            if (total < cost[n]) {
                cost[n] = total;
                split[n] = m;
            }
        }
    }

    std::vector<unsigned> moves;
    std::vector<unsigned> pending{length};
    while (!pending.empty()) {
        const unsigned n = pending.back();
        pending.pop_back();
        moves.push_back(split[n]);
        if (n > 1) pending.insert(pending.end(), {split[n], n - split[n]});
    }
    return moves;
}

std::uint32_t shortest_chain(std::uint32_t n) {
    // Each pair with a + b = n has one way back to (1, 2), by Euclid's subtractions. Fewer steps give a
    // smaller code.
    std::uint32_t best = std::numeric_limits<std::int32_t>::max();
    for (std::uint32_t start = (n - 1) / 2; start >= 1; --start) {
        std::uint32_t a = start;
        std::uint32_t b = n - start;
        std::uint32_t code = 1;
        while (b != 2 * a && code <= best / 2) {
            const std::uint32_t other = b - a;
            code = 2 * code + (a < other ? 1 : 0);
            b = std::max(a, other);
            a = std::min(a, other);
        }
        if (a == 1 && b == 2) best = std::min(best, code);
    }
    return best;
}

}  // namespace isovp::routines
