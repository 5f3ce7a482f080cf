// How long an adder takes for each of its operations. The FALU and the scheduler share it.
//
// An adder is a pipeline, and every operation is a fixed number of passes through it. A pass starts when the
// one before has ended, and the adder takes no other operation until the last has started.
#pragma once

#include "ip/core/field_operation.h"
#include "ip/falu/falu_config.h"

namespace isovp {

/// The factor of a product with a small integer is signed, and has this width.
constexpr unsigned factor_bits = 32;

/// A doubling and an addition for each bit of the factor, and more if the settings ask for more cycles.
inline Cycles scale_passes(const FaluConfig& config) {
    return std::max(Cycles{2} * factor_bits, divide_up(config.scale_latency, config.add_latency));
}

/// To bring an element below p takes a pass for each bit of its quotient by p. It is 0 where elements are
/// always below p.
inline unsigned reduction_passes(const Representation& form) {
    return bit_length((form.bound() - 1) / form.prime());
}

inline UnitTiming timing_of_passes(const FaluConfig& config, Cycles passes) {
    return {passes * config.add_latency, (passes - 1) * config.add_latency + 1};
}

/// A correction by p is not included. Only a zero test depends on the passes of a `reduction`.
inline UnitTiming adder_timing(const FaluConfig& config, FieldOperation operation, unsigned reduction = 0) {
    switch (operation) {
        case FieldOperation::scale: return timing_of_passes(config, scale_passes(config));
        case FieldOperation::is_zero: return timing_of_passes(config, std::max(reduction, 1U));
        case FieldOperation::sub: return {config.add_latency + config.subtract_extra, 1};
        default: return {config.add_latency, 1};
    }
}

/// Whether the operation is a conversion whose product an adder must reduce. It then starts only when an
/// adder is free too, and holds that adder from its start.
constexpr bool needs_both_units(FieldOperation operation, unsigned reduction) {
    return (operation == FieldOperation::enter || operation == FieldOperation::leave) && reduction != 0;
}

inline Cycles longest_addition(const FaluConfig& config) {
    return config.add_latency + config.subtract_extra + config.correction_extra;
}

}  // namespace isovp
