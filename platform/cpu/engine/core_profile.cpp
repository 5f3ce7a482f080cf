#include "platform/cpu/engine/core_profile.h"

#include <algorithm>

namespace isovp {
namespace {

using K = InstructionClass;

/// A multiplier that is this quick is a pipeline.
constexpr Cycles longest_pipelined_product = 3;

int length_of(std::uint64_t value) { return value == 0 ? 0 : 64 - __builtin_clzll(value); }

}  // namespace

// Rocket finds a bit of the quotient in each cycle, from its first possible one. Ibex takes 38 cycles in all.
Cycles CoreProfile::division_cycles(std::uint64_t dividend, std::uint64_t divisor) const {
    if (divisor == 0) return 0;
    return divider_ends_early ? std::max(0, length_of(dividend) - length_of(divisor)) : register_bits + 4;
}

void CoreProfile::set_multiply_cycles(Cycles cycles) {
    const Cost before = cost(K::multiply);
    const bool blocking = before.issue == before.latency;
    for (const K kind : {K::multiply, K::multiply_high, K::multiply_add}) {
        Cost& product = cost(kind);
        product.latency = product.latency - before.latency + cycles;
        if (blocking) product.issue = product.latency;
    }
    multiplier_interval = cycles <= longest_pipelined_product ? 1 : 0;
}

void CoreProfile::add_wait_states(Cycles cycles) {
    for (std::size_t i = 0; i < costs.size(); ++i) {
        const auto kind = static_cast<K>(i);
        const Cycles added = cycles * (kind == K::jump ? 1 : memory_accesses(kind));
        costs[i] = {costs[i].issue + added, costs[i].latency + added};
    }
    taken_branch += cycles;
    trap += cycles;
}

}  // namespace isovp
