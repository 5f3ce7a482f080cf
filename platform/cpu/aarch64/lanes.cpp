#include "platform/cpu/aarch64/lanes.h"

#include <algorithm>

namespace isovp::aarch64 {
namespace {

Wide lane_of(const CortexA72& core, const Op& op, unsigned index, unsigned lane, unsigned size) {
    const std::uint64_t value = element(core.v(index), lane, size);
    return op.u != 0 ? Wide{value} : Wide{sign_extend(value, 8U << size)};
}

/// The scalar form has two lanes.
void fold_lanes(CortexA72& core, const Op& op, unsigned width, LaneFunction function) {
    std::array<Wide, 16> values{};
    unsigned count = op.t != 0 ? 2 : (8U << op.q) >> op.z;
    for (unsigned i = 0; i < count; ++i) values[i] = lane_of(core, op, op.n, i, op.z);
    for (; count > 1; count /= 2) {
        for (unsigned i = 0; i < count / 2; ++i)
            values[i] = function({values[2 * i], values[2 * i + 1], 0, width, core, op});
    }
    core.set_v(op.d, static_cast<std::uint64_t>(values[0]) & low_bits(width));
}

}  // namespace

Wide Lane::saturated(Wide value, bool is_unsigned) const {
    const Wide highest = low_bits(is_unsigned ? width : width - 1);
    const Wide result = std::clamp(value, is_unsigned ? 0 : -highest - 1, highest);
    core.saturated = core.saturated || result != value;
    return result;
}

void map_lanes(CortexA72& core, const Op& op, Shape shape, LaneFunction function) {
    if (shape >= Shape::across)
        return fold_lanes(core, op, (shape == Shape::across ? 8U : 16U) << op.z, function);
    const bool on_half = shape == Shape::lengthening || shape == Shape::widening || shape == Shape::narrowing;
    const unsigned result_size =
        op.z + (shape == Shape::same || shape == Shape::narrowing || shape == Shape::pairwise ? 0 : 1);
    const unsigned count = op.t != 0 ? 1 : on_half ? 8U >> op.z : (8U << op.q) >> result_size;
    const unsigned upper = on_half ? op.q * count : 0;
    const auto operand = [&](unsigned index, unsigned i, bool is_wide) {
        return is_wide ? lane_of(core, op, index, i, op.z + 1) : lane_of(core, op, index, upper + i, op.z);
    };
    const unsigned first = shape == Shape::narrowing ? upper : 0;
    std::array<std::uint64_t, 2> result = {first != 0 ? core.v(op.d)[0] : 0, 0};
    for (unsigned i = 0; i < count; ++i) {
        Lane lane{0, op.k, lane_of(core, op, op.d, first + i, result_size), 8U << result_size, core, op};
        if (shape == Shape::pairwise || shape == Shape::pairwise_long) {
            const bool in_second = shape == Shape::pairwise && 2 * i >= count;
            lane.a = operand(in_second ? op.m : op.n, 2 * i - (in_second ? count : 0), false);
            lane.b = operand(in_second ? op.m : op.n, 2 * i + 1 - (in_second ? count : 0), false);
        } else {
            lane.a = operand(op.n, i, shape == Shape::widening || shape == Shape::narrowing);
            if (op.m != zero)
                lane.b = op.s != 0 ? lane_of(core, op, op.m, op.c, op.z)
                                   : operand(op.m, i, shape == Shape::narrowing);
        }
        set_element(result.data(), first + i, result_size, static_cast<std::uint64_t>(function(lane)));
    }
    core.set_v(op.d, result[0], result[1]);
}

bool decode_shift(Op& op, bool to_the_left) {
    if (op.k < 8) return false;
    op.z = op.k >= 64 ? 3 : op.k >= 32 ? 2 : op.k >= 16 ? 1 : 0;
    op.k = to_the_left ? op.k - (8U << op.z) : (16U << op.z) - op.k;
    return true;
}

bool decode_element(Op& op) {
    const unsigned index = bits(op.word, 11, 11) << 2 | bits(op.word, 21, 20);
    op.s = 1;
    op.m = bits(op.word, op.z == 1 ? 19 : 20, 16);
    op.c = op.z == 0 ? 0 : index >> (op.z - 1);
    return op.z != 3 || bits(op.word, 21, 21) == 0;
}

}  // namespace isovp::aarch64
