#include "platform/run/area.h"

#include <cmath>

namespace isovp {
namespace {

/// A "gate" is 1 µm² of Nangate45, whatever the technology. These are that library's blocks.
Technology gate_weights() {
    Technology weights;
    weights.word_multiplier_um2 = 5900;
    weights.word_adder_um2 = 230;
    weights.flip_flop_um2 = 6.5;
    weights.multiplexer_um2 = 1.9;
    weights.gate_um2 = 1.1;
    weights.core_um2 = gates_per_core;
    return weights;
}

}  // namespace

double logic_um2(const Structure& s, const Technology& t) {
    return s.word_multipliers * t.word_multiplier_um2 + s.word_adders * t.word_adder_um2 +
           s.flip_flops * t.flip_flop_um2 + s.multiplexers * t.multiplexer_um2 + s.gates * t.gate_um2 +
           s.cores * t.core_um2;
}

// On an FPGA, its logic is taken to need as many LUTs as adders of that size would.
Structure core_structure(double gates, double flip_flops) {
    const Technology weights = gate_weights();
    Structure structure;
    structure.flip_flops = flip_flops;
    const double logic = gates - logic_um2(structure, weights);
    structure.cores = logic / gates_per_core;
    structure.luts = logic / weights.word_adder_um2 * block_bits;
    return structure;
}

void ModuleArea::add(const ModuleArea& other) {
    dsp += other.dsp;
    flip_flops += other.flip_flops;
    luts += other.luts;
    memory_bits += other.memory_bits;
    gates += other.gates;
    mm2 += other.mm2;
    bram36 += other.bram36;
}

std::vector<ModuleArea> area_by_module(const std::vector<Usage>& usage, const Technology& technology) {
    std::vector<ModuleArea> modules;
    for (const auto& [id, s, activity, stated] : usage) {
        if (modules.empty() || modules.back().module.name != id.name) modules.push_back({id});
        const double memory_um2 = s.array_bits != 0 ? s.memory_bits * technology.memory_bit_um2 : 0;
        const double mm2 = stated.mm2.value_or((logic_um2(s, technology) + memory_um2) * 1e-6);
        modules.back().add({id, std::llround(stated.dsp.value_or(s.dsp)),
                            std::llround(stated.flip_flops.value_or(s.flip_flops - s.lut_ram_bits)),
                            std::llround(stated.luts.value_or(s.luts)), std::llround(s.memory_bits),
                            std::llround(logic_um2(s, gate_weights())), technology.has_areas() ? mm2 : 0,
                            s.bram36});
    }
    return modules;
}

ModuleArea total_area(const std::vector<ModuleArea>& modules) {
    ModuleArea total;
    for (const ModuleArea& module : modules) total.add(module);
    return total;
}

}  // namespace isovp
