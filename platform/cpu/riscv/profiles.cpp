#include "platform/cpu/riscv/profiles.h"

#include <algorithm>

namespace isovp::cpu::riscv {

const CoreProfile& core_profile(const std::string& name) {
    // clang-format off
    static const std::vector<CoreProfile> profiles = {
        // Published in SiFive's FE310-G000 manual for the E31, a 32-bit core of the Rocket family. The cost of a
        // 64-bit product, at 8 bits a cycle, is derived from it; that of an atomic is an estimate, and so is the area.
        {"rocket", 64, 31, 140'000,
         //  integer load    narrow  store   atomic  mul      mulh     divide
         {{  {1, 1}, {1, 2}, {1, 3}, {1, 1}, {3, 3}, {1, 10}, {1, 10}, {2, 2},
         //  branch  jump    system  mac      carry   command
             {1, 1}, {1, 1}, {1, 3}, {1, 10}, {1, 1}, {1, 1}}},
         /*taken_branch=*/0, /*misprediction=*/3, /*trap=*/4, /*divider_ends_early=*/true},

        // Published in lowRISC/ibex at 8b8ee086 for the configuration "small". It has no atomics; ours take a
        // load and a store.
        {"ibex", 32, 31, 26'600,
         {{  {1, 1}, {2, 2}, {2, 2}, {2, 2}, {4, 4}, {3, 3},  {4, 4},  {2, 2},
             {1, 1}, {2, 2}, {1, 1}, {4, 4},  {1, 1}, {1, 1}}},
         /*taken_branch=*/2, /*misprediction=*/0, /*trap=*/3, /*divider_ends_early=*/false},
    };
    // clang-format on
    return *std::find_if(profiles.begin(), profiles.end(),
                         [&](const CoreProfile& p) { return p.name == name; });
}

}  // namespace isovp::cpu::riscv
