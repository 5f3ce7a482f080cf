// Applies a function to each lane of an Advanced SIMD instruction.
//
// `Op::z` is the size of the narrower elements, `t` marks the scalar form, and `u` unsigned elements. With
// `s`, the second operand is the element `c` of its register. Without a second register, it is the number
// `k`.
#pragma once

#include "platform/cpu/aarch64/instructions.h"

namespace isovp::aarch64 {

using Wide = __int128_t;

struct Lane {
    Wide a;
    Wide b;
    Wide old;        ///< of the destination
    unsigned width;  ///< of the result
    CortexA72& core;
    const Op& op;

    /// Sets QC if the value does not fit the result.
    Wide saturated(Wide value, bool is_unsigned) const;
    Wide saturated(Wide value) const { return saturated(value, op.u != 0); }
};

using LaneFunction = Wide (*)(const Lane&);

enum class Shape {
    same,
    lengthening,    ///< the result is twice as wide as the operands, which are the halves that `q` selects
    widening,       ///< the same, but the first operand is wide too
    narrowing,      ///< the operands are twice as wide as the result, which goes to that half
    pairwise,       ///< the operands are neighbours, in the first register and then in the second
    pairwise_long,  ///< neighbours of one register, with a wide result
    across,         ///< it folds all lanes of one register, as a tree
    across_long,
};

void map_lanes(CortexA72& core, const Op& op, Shape shape, LaneFunction function);

template <Shape shape = Shape::same, class Function>
arm::Semantics lanes(Function function) {
    return rare([function](CortexA72& core, const Op& op) { map_lanes(core, op, shape, function); });
}

/// Masks of the element sizes that an encoding allows.
enum Sizes : unsigned {
    no_size = 0,
    bytes = 1,
    halves_and_words = 6,
    below_64 = 7,
    only_64 = 8,
    floats = 12,
    any_size = 15
};

template <unsigned vector_sizes, unsigned scalar_sizes = no_size>
bool sized_as(Op& op) {
    if (op.t == 0) return (vector_sizes >> op.z & 1) != 0 && (op.z != 3 || op.q != 0);
    return std::exchange(op.q, 0) != 0 && (scalar_sizes >> op.z & 1) != 0;
}

/// Takes the size and the amount of a shift from the seven bits in `k`.
bool decode_shift(Op& op, bool to_the_left);

template <bool to_the_left, unsigned vector_sizes, unsigned scalar_sizes = no_size>
bool shifting(Op& op) {
    return decode_shift(op, to_the_left) && sized_as<vector_sizes, scalar_sizes>(op);
}

/// Takes the second register and the index of its element from the word.
bool decode_element(Op& op);

template <unsigned vector_sizes, unsigned scalar_sizes = no_size>
bool by_element(Op& op) {
    return decode_element(op) && sized_as<vector_sizes, scalar_sizes>(op);
}

}  // namespace isovp::aarch64
