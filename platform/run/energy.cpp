#include "platform/run/energy.h"

#include <cmath>

namespace isovp {
namespace {

constexpr double pico = 1e-12;
constexpr double micro = 1e-6;
constexpr double memory_word_bits = 64;
constexpr double reference_array_bits = 8 * 8 * 1024;

}  // namespace

std::vector<ModuleEnergy> energy_by_module(const std::vector<Usage>& usage, const Technology& technology,
                                           Picoseconds time) {
    std::vector<ModuleEnergy> modules;
    for (const auto& [name, structure, activity] : usage) {
        if (modules.empty() || modules.back().module != name) modules.push_back({name});
        ModuleEnergy& module = modules.back();
        const double access_pj =
            technology.memory_word_pj * std::sqrt(structure.array_bits / reference_array_bits);
        module.dynamic_j += pico * (activity.word_products * technology.word_product_pj +
                                    activity.word_additions * technology.word_addition_pj +
                                    activity.accessed_bits / memory_word_bits * access_pj +
                                    activity.instructions * technology.instruction_pj);
        module.clock_j += pico * activity.clocked_bits * technology.clocked_bit_pj;
        module.leakage_j +=
            micro * to_seconds(time) *
            (structure.word_multipliers * technology.word_multiplier_uw +
             structure.word_adders * technology.word_adder_uw +
             structure.flip_flops * technology.flip_flop_uw + structure.cores * technology.core_uw);
    }
    if (technology.device_uw != 0)
        modules.push_back({"device", 0, 0, micro * to_seconds(time) * technology.device_uw});
    return modules;
}

}  // namespace isovp
