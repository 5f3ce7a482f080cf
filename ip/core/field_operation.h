// What the field ALU can do.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace isovp {

/// The values are the numbers of the coprocessor's single-operation commands, so they never change.
enum class FieldOperation : std::uint8_t {
    mul,      ///< a·b
    add,      ///< a + b
    sub,      ///< a − b
    copy,     ///< a
    select,   ///< b if the argument is not 0, else a
    scale,    ///< a times the argument, which is signed
    enter,    ///< the plain residue a, in the multiplier's representation
    leave,    ///< a as a plain residue
    is_zero,  ///< word 0 of the result is 1 if a is zero, else 0
};

constexpr unsigned field_operation_count = 9;

constexpr std::array<std::string_view, field_operation_count> field_operation_names = {
    "mul", "add", "sub", "copy", "select", "scale", "enter", "leave", "is_zero"};

constexpr bool uses_multiplier(FieldOperation operation) {
    return operation == FieldOperation::mul || operation == FieldOperation::enter ||
           operation == FieldOperation::leave;
}

/// Calls `work` with the operation. The four frequent operations are passed as compile-time constants, so
/// that the compiler can drop the code for the others where `work` is inlined.
template <class Work>
auto with_constant(FieldOperation operation, Work work) {
    if (operation == FieldOperation::mul) return work(FieldOperation::mul);
    if (operation == FieldOperation::add) return work(FieldOperation::add);
    if (operation == FieldOperation::sub) return work(FieldOperation::sub);
    if (operation == FieldOperation::copy) return work(FieldOperation::copy);
    return work(operation);
}

constexpr bool has_two_operands(FieldOperation operation) {
    return operation <= FieldOperation::sub || operation == FieldOperation::select;
}

constexpr bool has_argument(FieldOperation operation) {
    return operation == FieldOperation::select || operation == FieldOperation::scale;
}

}  // namespace isovp
