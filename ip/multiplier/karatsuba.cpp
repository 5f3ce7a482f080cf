#include "ip/multiplier/karatsuba.h"

namespace isovp {

// The sum of two halves is one bit longer than either.
KaratsubaMultiplier::KaratsubaMultiplier(unsigned bits, unsigned levels, std::optional<unsigned> stages) {
    for (; levels_ < levels && bits > dsp_bits; ++levels_) bits = divide_up(bits, 2U) + 1;
    stages_ = stages.value_or(2 * levels_ + stages_for_product(bits));
}

// The rows are the sums of halves of each level, the innermost products, and the sums of products.
unsigned KaratsubaMultiplier::stages_after_row(unsigned row) const {
    const unsigned rows = 2 * levels_ + 1;
    if (stages_ <= rows) return (row + 1) * stages_ / rows - row * stages_ / rows;
    return row == levels_ ? 1 + stages_ - rows : 1;
}

PipelinedCircuit KaratsubaMultiplier::from_level(unsigned level, const ProductShape& shape) const {
    if (level == levels_) return pipelined_product(shape, stages_after_row(level));
    const unsigned longer = std::max({shape.a_bits, shape.b_bits, 2U});
    const unsigned half = divide_up(longer, 2U);
    std::array<ProductShape, 3> parts = {
        {{half, half}, {longer - half, longer - half}, {half + 1, half + 1}}};
    if (shape.constant_b) {
        parts[0].constant_b = *shape.constant_b % (BigInt(1) << half);
        parts[1].constant_b = *shape.constant_b >> half;
        parts[2].constant_b = *parts[0].constant_b + *parts[1].constant_b;
    }
    const double operands = shape.constant_b ? 1 : 2;
    // The middle product less the others, and the upper three quarters of the result. The first
    // adder's LUTs also form the full adders' carries.
    const Structure sums = full_adders(longer) + adders(2 * longer) + incrementer(longer / 2.0);
    const LogicPath sums_path = through_carry_save_tree(3) + through_adder(longer) +
                                through_adder(1.5 * longer) + overlap_of_adders(longer);
    return PipelinedCircuit(adders(operands * half), through_adder(half))
        .then_registers(operands * (longer + half + 1), stages_after_row(level))
        .then(from_level(level + 1, parts[2]))
        .beside(from_level(level + 1, parts[0]).structure() + from_level(level + 1, parts[1]).structure())
        .then({sums, sums_path.with_carry_bits(1.5 * longer)})
        .then_registers(shape.bits, stages_after_row(2 * levels_ - level));
}

}  // namespace isovp
