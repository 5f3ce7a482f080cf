// Applies a function to each lane of an Advanced SIMD or floating-point instruction. The lanes are unrolled
// into micro-operations, so the flow of secrets is known for each lane.
#pragma once

#include "platform/cpu/aarch64/execution.h"

namespace isovp::cpu::aarch64 {

/// The operands of one element of the result. Integers are extended to 64 bits, by their sign unless `U` is
/// set.
struct Lane {
    Execution& e;
    Value a;
    Value b;
    unsigned width;  ///< of the result, to which it will be cut
    unsigned place;  ///< in the destination

    /// What the destination holds.
    Value old() const { return e.element(e.Rd, place, width, is_signed()); }
    bool is_signed() const { return e.has_signed_elements(); }
};

using LaneFunction = Value (*)(const Lane&);

/// By the instruction's `shape`.
void for_each_lane(Execution& e, LaneFunction function);
/// For a function that deals with all the elements of 64 bits at once.
void for_each_half(Execution& e, LaneFunction function);

template <LaneFunction function>
void lanes(Execution& e) {
    for_each_lane(e, function);
}

template <LaneFunction function>
void halves(Execution& e) {
    for_each_half(e, function);
}

// The parts of the formats. Each returns false if the word is undefined.

/// Sets `shape`, `elements` and `part`, from `esize`.
bool decode_arrangement(Fields& f, Shape shape);
/// Takes `esize` from `immh`, and the amount of a shift to `imm`.
bool decode_shift(Fields& f, bool to_the_left);
/// Takes Rm and the index of its element from the bits H, L and M.
bool decode_element(Fields& f);

}  // namespace isovp::cpu::aarch64
