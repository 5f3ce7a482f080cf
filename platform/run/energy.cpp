#include "platform/run/energy.h"

#include <cmath>

namespace isovp {
namespace {

constexpr double pico = 1e-12;
constexpr double micro = 1e-6;
constexpr double memory_word_bits = 64;
constexpr double reference_array_bits = 8 * 8 * 1024;

/// By CACTI 7 at 45 nm: a read and a write of 128 words of 512 bits, with two ports and with one.
constexpr double second_port_energy = (44.0 + 63) / (32 + 46);

double logic_pj(const Activity& a, const Technology& t) {
    return a.word_products * t.word_product_pj + a.word_additions * t.word_addition_pj +
           a.loaded_bits * t.loaded_bit_pj + a.multiplexed_bits * t.multiplexed_bit_pj +
           a.gate_inputs * t.gate_pj + a.instructions * t.instruction_pj +
           a.stated_pj * t.stated_energy_scale;
}

double memory_pj(const Activity& a, const Structure& s, const Technology& t) {
    return a.accessed_bits / memory_word_bits * t.memory_word_pj *
           std::sqrt(s.array_bits / reference_array_bits) * (s.array_ports > 1 ? second_port_energy : 1);
}

double logic_uw(const Structure& s, const Technology& t) {
    return s.word_multipliers * t.word_multiplier_uw + s.word_adders * t.word_adder_uw +
           (s.flip_flops + s.clock_gates) * t.flip_flop_uw + s.multiplexers * t.multiplexer_uw +
           s.gates * t.gate_uw + s.cores * t.core_uw;
}

double memory_uw(const Structure& s, const Technology& t) {
    return s.array_bits != 0 ? s.memory_bits * t.memory_bit_uw : 0;
}

}  // namespace

std::vector<ModuleEnergy> energy_by_module(const std::vector<Usage>& usage, const Technology& technology,
                                           Picoseconds time) {
    const Layout& layout = technology.layout;
    std::vector<ModuleEnergy> modules;
    modules.reserve(usage.size() + 1);
    for (const auto& [id, structure, activity, stated] : usage) {
        if (modules.empty() || modules.back().module.name != id.name) modules.push_back({id});
        ModuleEnergy& module = modules.back();
        module.dynamic_j += pico * (layout.energy * logic_pj(activity, technology) +
                                    memory_pj(activity, structure, technology));
        module.clock_j += pico * layout.energy * activity.clocked_bits * technology.clocked_bit_pj;
        if (time == 0) continue;
        // A multiplier of which the user knows the area leaks as much for each µm² as the estimate does.
        // A user's device has no estimate, and its own energy includes its leakage.
        const double estimate_um2 =
            stated.mm2 && technology.has_areas() ? logic_um2(structure, technology) : 0;
        const double size = stated.mm2 && estimate_um2 != 0 ? *stated.mm2 * 1e6 / estimate_um2 : 1;
        module.leakage_j +=
            micro * to_seconds(time) *
            (size * layout.cell_growth * logic_uw(structure, technology) + memory_uw(structure, technology));
    }
    if (technology.device_uw != 0)
        modules.push_back({{ModuleType::fpga}, 0, 0, micro * to_seconds(time) * technology.device_uw});
    return modules;
}

}  // namespace isovp
