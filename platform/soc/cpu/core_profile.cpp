#include "platform/cpu/core_profile.h"

#include <algorithm>

namespace isovp {
namespace {

using K = InstructionClass;

/// A multiplier that is this quick is a pipeline.
constexpr Cycles longest_pipelined_product = 3;

int length_of(std::uint64_t value) { return value == 0 ? 0 : 64 - __builtin_clzll(value); }

}  // namespace

const std::vector<CoreProfile>& core_profiles() {
    // clang-format off
    static const std::vector<CoreProfile> profiles = {
        // Published in SiFive's FE310-G000 manual for the E31, a 32-bit core of the Rocket family. The cost of a
        // 64-bit product, at 8 bits a cycle, is derived from it; that of an atomic is an estimate, and so is the area.
        {"rocket", 64, 140'000,
         //  integer load    narrow  store   atomic  mul      mulh     divide  branch  jump    system  mac      carry   command
         {{  {1, 1}, {1, 2}, {1, 3}, {1, 1}, {3, 3}, {1, 10}, {1, 10}, {2, 2}, {1, 1}, {1, 1}, {1, 3}, {1, 10}, {1, 1}, {1, 1}}},
         /*taken_branch=*/0, /*misprediction=*/3, /*trap=*/4, /*divider_ends_early=*/true},

        // Published in lowRISC/ibex at 8b8ee086 for the configuration "small". It has no atomics; ours take a load and a store.
        {"ibex", 32, 26'600,
         {{  {1, 1}, {2, 2}, {2, 2}, {2, 2}, {4, 4}, {3, 3},  {4, 4},  {2, 2}, {1, 1}, {2, 2}, {1, 1}, {4, 4},  {1, 1}, {1, 1}}},
         /*taken_branch=*/2, /*misprediction=*/0, /*trap=*/3, /*divider_ends_early=*/false},
    };
    // clang-format on
    return profiles;
}

const CoreProfile& core_profile(const std::string& name) {
    const std::vector<CoreProfile>& profiles = core_profiles();
    return *std::find_if(profiles.begin(), profiles.end(),
                         [&](const CoreProfile& p) { return p.name == name; });
}

// Rocket finds a bit of the quotient in each cycle, from its first possible one. Ibex takes 38 cycles in all.
Cycles CoreProfile::division_cycles(std::uint64_t dividend, std::uint64_t divisor) const {
    if (divisor == 0) return 0;
    return divider_ends_early ? std::max(0, length_of(dividend) - length_of(divisor)) : xlen + 4;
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
