#include "platform/run/cpu_usage.h"

#include "ip/core/circuits.h"
#include "platform/run/energy.h"

namespace isovp {
namespace {

/// The technology's instruction is one of a 64-bit core.
constexpr double reference_register_bits = 64;
constexpr double accumulator_words = 3;
constexpr double vector_words = 4;

Activity instruction_activity(const CoreProfile& core, InstructionClass kind) {
    using K = InstructionClass;
    const double words = core.register_bits / block_bits;
    Activity activity;
    activity.instructions = core.register_bits / reference_register_bits;
    if (kind == K::multiply || kind == K::multiply_high || kind == K::multiply_add)
        activity.word_products = words * words;
    // The vector unit has a line of its own.
    if (core.vector && (kind == K::vector || kind == K::vector_multiply)) return activity;
    // An estimate: a floating-point operation is a product, and a vector has four words.
    if (kind == K::floating_point) activity.word_products = words * words;
    if (kind == K::vector) activity.word_additions = vector_words;
    if (kind == K::vector_multiply) activity.word_products = vector_words / 2;
    if (kind == K::divide) activity.word_additions = words * core.register_bits;
    if (kind == K::multiply_add || kind == K::carry) {
        activity.word_additions = accumulator_words * words;
        activity.clocked_bits = accumulator_words * core.register_bits;
    }
    return activity;
}

}  // namespace

double instruction_energy_j(const CoreProfile& core, InstructionClass kind, const Technology& technology) {
    return total_j(
        energy_by_module({{{ModuleType::cpu}, {}, instruction_activity(core, kind)}}, technology, 0));
}

Usage cpu_usage(const CoreProfile& core, const CoreCounters& counters) {
    // An estimate: as many flip-flops again as the registers have.
    Usage usage{{ModuleType::cpu},
                core_structure(core.gates, 2 * core.general_registers * core.register_bits)};
    if (core.multi_precision) {
        const double bits = accumulator_words * core.register_bits;
        usage.structure = usage.structure + registers(bits) + adders(bits);
    }
    // Each further word that an instruction loads or stores passes the pipeline as a load of its own does.
    usage.activity = instruction_activity(core, InstructionClass::load)
                         .times(static_cast<double>(counters.further_accesses));
    for (std::size_t i = 0; i < instruction_class_count; ++i) {
        usage.activity = usage.activity + instruction_activity(core, static_cast<InstructionClass>(i))
                                              .times(static_cast<double>(counters.by_class[i]));
    }
    return usage;
}

}  // namespace isovp
