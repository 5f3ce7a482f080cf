#include "platform/compiler/planning.h"

#include <algorithm>
#include <limits>

namespace isovp::routines {
namespace {

/// The cheapest walks of one kind, by the length of the chain. A chain of n starts with m multiplications,
/// which lead to a chain of n − m. Its isogenies each move the saved point, and that then starts a chain of
/// m.
class Walks {
public:
    /// At first it has only the chain of 1, which needs no stack.
    Walks(unsigned length, std::uint64_t multiply_cost, std::uint64_t evaluate_cost)
        : multiply_cost_(multiply_cost), evaluate_cost_(evaluate_cost), best_(length + 1) {
        best_[1].cost = 0;
    }

    /// Plans the longer chains, with `above` for the part above the saved point and `after` for the rest.
    /// Either may be this object.
    void plan(const Walks& above, const Walks& after) {
        above_ = &above;
        after_ = &after;
        const auto cost = [&](unsigned n, unsigned m) {
            const std::uint64_t upper = above.best_[n - m].cost;
            return upper == impossible
                       ? impossible
                       : upper + after.best_[m].cost + m * multiply_cost_ + (n - m) * evaluate_cost_;
        };
        // The costs are convex in the length. So the best m never falls as n grows, and no search is needed.
        for (unsigned n = 2, m = 1; n < best_.size(); ++n) {
            while (m + 1 < n && cost(n, m + 1) < cost(n, m)) ++m;
            best_[n] = {cost(n, m), m};
        }
    }

    void forbid_empty_stack() { best_[1].cost = impossible; }

    std::vector<unsigned> moves() const {
        std::vector<unsigned> result;
        std::vector<std::pair<const Walks*, unsigned>> pending{{this, best_.size() - 1}};
        while (!pending.empty()) {
            const auto [walks, n] = pending.back();
            pending.pop_back();
            const unsigned m = walks->best_[n].multiplications;
            result.push_back(m);
            if (n > 1) pending.insert(pending.end(), {{walks->after_, m}, {walks->above_, n - m}});
        }
        return result;
    }

private:
    static constexpr std::uint64_t impossible = std::numeric_limits<std::uint64_t>::max();

    struct Start {
        std::uint64_t cost = impossible;
        unsigned multiplications = 0;
    };

    std::uint64_t multiply_cost_;
    std::uint64_t evaluate_cost_;
    std::vector<Start> best_;
    const Walks* above_ = nullptr;
    const Walks* after_ = nullptr;
};

}  // namespace

std::vector<unsigned> best_strategy(unsigned length, std::uint64_t multiply_cost,
                                    std::uint64_t evaluate_cost) {
    Walks walks(length, multiply_cost, evaluate_cost);
    walks.plan(walks, walks);
    return walks.moves();
}

std::vector<unsigned> best_bounded_strategy(unsigned length, std::uint64_t multiply_cost,
                                            std::uint64_t evaluate_cost, unsigned depth,
                                            unsigned first_depth) {
    const Walks none(length, multiply_cost, evaluate_cost);
    std::vector<Walks> within(depth + 1, none);  // by the room on the stack
    for (unsigned room = 1; room <= depth; ++room) within[room].plan(within[room - 1], within[room]);

    std::vector<Walks> first(first_depth + 1, none);  // by the points still to push before the first kernel
    for (unsigned pushes = 1; pushes <= first_depth; ++pushes) {
        first[pushes].forbid_empty_stack();
        first[pushes].plan(first[pushes - 1], within[depth - first_depth + pushes]);
    }
    return first[first_depth].moves();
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
