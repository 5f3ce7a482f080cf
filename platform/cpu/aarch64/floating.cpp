// The A64 floating-point instructions, on one number and on vectors. Both go through the lanes.
#include "platform/cpu/aarch64/lanes.h"

namespace isovp::aarch64 {
namespace {

using arm::FloatOperation;
using arm::Rounding;

std::uint64_t raw(const Lane& l, Wide value) { return static_cast<std::uint64_t>(value) & low_bits(l.width); }
std::uint64_t sign_of(const Lane& l) { return arm::FloatingPoint::sign_bit(l.width); }
std::uint64_t scalar(const CortexA72& c, unsigned index, unsigned size) {
    return element(c.v(index), 0, size);
}

template <FloatOperation operation>
Wide computed(const Lane& l) {
    return l.core.fpu.compute(operation, raw(l, l.a), raw(l, l.b), l.width);
}

template <FloatOperation operation, Shape shape = Shape::same>
arm::Semantics float_lanes() {
    return lanes<shape>([](const Lane& l) { return computed<operation>(l); });
}

/// The relations are conditions after a comparison. Only that of equality is quiet.
template <unsigned condition, bool of_magnitudes = false>
arm::Semantics relation() {
    return lanes([](const Lane& l) -> Wide {
        const std::uint64_t kept = of_magnitudes ? ~sign_of(l) : ~std::uint64_t{0};
        arm::Flags flags;
        flags.set_nzcv(l.core.fpu.compare(raw(l, l.a) & kept, raw(l, l.b) & kept, l.width, condition != 0));
        return flags.holds(condition) ? -1 : 0;
    });
}

enum Relation : unsigned { equal = 0, less = 4, at_most = 9, at_least = 10, greater = 12 };

template <Rounding rounding>
arm::Semantics rounding_to_integral() {
    return lanes([](const Lane& l) -> Wide {
        return l.core.fpu.round_to_integral(raw(l, l.a), l.width, rounding, false);
    });
}

template <Rounding rounding>
arm::Semantics lanes_to_integer() {
    return lanes([](const Lane& l) -> Wide {
        return l.core.fpu.to_fixed(raw(l, l.a), l.width, {l.width, l.op.u != 0, l.op.k}, rounding);
    });
}

template <Rounding rounding>
arm::Semantics to_general() {
    return rare([](CortexA72& c, const Op& o) {
        c.r[o.d] = c.fpu.to_fixed(scalar(c, o.n, o.z), 8U << o.z, {32U << o.q, o.u != 0, o.k}, rounding) &
                   low_bits(32U << o.q);
    });
}

template <bool negates_addend, bool negates_product>
arm::Semantics fused() {
    return rare([](CortexA72& c, const Op& o) {
        const std::uint64_t sign = arm::FloatingPoint::sign_bit(8U << o.z);
        c.set_v(o.d, c.fpu.multiply_add(scalar(c, o.a, o.z) ^ (negates_addend ? sign : 0),
                                        scalar(c, o.n, o.z) ^ (negates_product ? sign : 0),
                                        scalar(c, o.m, o.z), 8U << o.z));
    });
}

void compare_scalars(CortexA72& c, const Op& o) {
    c.flags.set_nzcv(
        c.fpu.compare(scalar(c, o.n, o.z), o.m == zero ? 0 : scalar(c, o.m, o.z), 8U << o.z, o.u != 0));
}

// The forms of the encodings. `z` arrives as the bit that tells double from single precision.

bool one_number(Op& op) {
    op.z += 2;
    op.t = 1;
    return true;
}

bool fixed_point(Op& op) {
    op.k = 64 - op.k;
    return op.k <= 32U << op.q && one_number(op);
}

bool float_vector(Op& op) {
    op.z += 2;
    return sized_as<floats, floats>(op);
}

bool float_element(Op& op) {
    op.z += 2;
    return by_element<floats, floats>(op);
}

bool float_pair(Op& op) {
    op.z += 2;
    op.q = op.z - 2;
    return true;
}

bool four_singles(Op& op) {
    op.z = 2;
    op.q = 1;
    return true;
}

/// The types are numbered single, double, none and half.
bool conversion(Op& op) {
    constexpr std::array<std::uint8_t, 4> sizes = {2, 3, 0, 1};
    op.z = sizes[op.z];
    op.k = sizes[op.k];
    return op.z != 0 && op.k != 0 && op.z != op.k;
}

bool same_width(Op& op) { return op.z == op.q && one_number(op); }

bool upper_half(Op& op) {
    op.z = 3;
    op.c = 1;
    return true;
}

}  // namespace

std::vector<Encoding> float_encodings() {
    using C = CortexA72;
    using F = FloatOperation;
    using L = const Lane&;
    using R = Rounding;
    using S = Shape;
    constexpr K fp = K::floating_point;
    // clang-format off
    const Operation fadd{"fadd =vd, %vn, %vm", fp, float_lanes<F::add>()};
    const Operation fsub{"fsub =vd, %vn, %vm", fp, float_lanes<F::subtract>()};
    const Operation fmul{"fmul =vd, %vn, %mm", fp, float_lanes<F::multiply>()};
    const Operation fdiv{"fdiv =vd, %vn, %vm", fp, float_lanes<F::divide>(), long_division};
    const Operation fmax{"fmax =vd, %vn, %vm", fp, float_lanes<F::maximum>()};
    const Operation fmin{"fmin =vd, %vn, %vm", fp, float_lanes<F::minimum>()};
    const Operation fmaxnm{"fmaxnm =vd, %vn, %vm", fp, float_lanes<F::maximum_number>()};
    const Operation fminnm{"fminnm =vd, %vn, %vm", fp, float_lanes<F::minimum_number>()};
    const Operation fmla{"fmla +vd, %vn, %mm", fp, lanes([](L l) -> Wide { return l.core.fpu.multiply_add(raw(l, l.old), raw(l, l.a), raw(l, l.b), l.width); })};
    const Operation fmls{"fmls +vd, %vn, %mm", fp, lanes([](L l) -> Wide { return l.core.fpu.multiply_add(raw(l, l.old), raw(l, l.a) ^ sign_of(l), raw(l, l.b), l.width); })};
    const Operation fabs{"fabs =vd, %vn", fp, lanes([](L l) { return l.a & ~sign_of(l); })};
    const Operation fneg{"fneg =vd, %vn", fp, lanes([](L l) { return l.a ^ sign_of(l); })};
    const Operation fsqrt{"fsqrt =vd, %vn", fp, lanes([](L l) -> Wide { return l.core.fpu.square_root(raw(l, l.a), l.width); }), long_division};
    const Operation frintn{"frintn =vd, %vn", fp, rounding_to_integral<R::nearest_even>()};
    const Operation frintp{"frintp =vd, %vn", fp, rounding_to_integral<R::up>()};
    const Operation frintm{"frintm =vd, %vn", fp, rounding_to_integral<R::down>()};
    const Operation frintz{"frintz =vd, %vn", fp, rounding_to_integral<R::towards_zero>()};
    const Operation frinta{"frinta =vd, %vn", fp, rounding_to_integral<R::nearest_away>()};
    const Operation frintx{"frintx =vd, %vn", fp, lanes([](L l) -> Wide { return l.core.fpu.round_to_integral(raw(l, l.a), l.width, l.core.fpu.rounding(), true); })};
    const Operation frinti{"frinti =vd, %vn", fp, lanes([](L l) -> Wide { return l.core.fpu.round_to_integral(raw(l, l.a), l.width, l.core.fpu.rounding(), false); })};
    const arm::Semantics from_lanes = lanes([](L l) -> Wide { return l.core.fpu.from_fixed(raw(l, l.a), {l.width, l.op.u != 0, l.op.k}, l.width, l.core.fpu.rounding()); });
    const arm::Semantics from_general = rare([](C& c, const Op& o) { c.set_v(o.d, c.fpu.from_fixed(c.r[o.n], {32U << o.q, o.u != 0, o.k}, 8U << o.z, c.fpu.rounding())); });
    const arm::Semantics fcmp = rare([](C& c, const Op& o) { compare_scalars(c, o); });
    const arm::Semantics maxv = float_lanes<F::maximum, S::across>();
    const arm::Semantics minv = float_lanes<F::minimum, S::across>();
    const arm::Semantics maxnmv = float_lanes<F::maximum_number, S::across>();
    const arm::Semantics minnmv = float_lanes<F::minimum_number, S::across>();
    const arm::Prepare between_sizes = [](Op& op) { ++op.z; return true; };

    return {
        {"00011110 0z1mmmmm 000010 nnnnn ddddd", fmul, one_number},
        {"00011110 0z1mmmmm 000110 nnnnn ddddd", fdiv, one_number},
        {"00011110 0z1mmmmm 001010 nnnnn ddddd", fadd, one_number},
        {"00011110 0z1mmmmm 001110 nnnnn ddddd", fsub, one_number},
        {"00011110 0z1mmmmm 010010 nnnnn ddddd", fmax, one_number},
        {"00011110 0z1mmmmm 010110 nnnnn ddddd", fmin, one_number},
        {"00011110 0z1mmmmm 011010 nnnnn ddddd", fmaxnm, one_number},
        {"00011110 0z1mmmmm 011110 nnnnn ddddd", fminnm, one_number},
        {"00011110 0z1mmmmm 100010 nnnnn ddddd", {"fnmul =vd, %vn, %vm", fp, lanes([](L l) { return computed<F::multiply>(l) ^ sign_of(l); })}, one_number},
        {"00011111 0z0mmmmm 0aaaaa nnnnn ddddd", {"fmadd =fd, %fn, %fm, %fa", fp, fused<false, false>()}, one_number},
        {"00011111 0z0mmmmm 1aaaaa nnnnn ddddd", {"fmsub =fd, %fn, %fm, %fa", fp, fused<false, true>()}, one_number},
        {"00011111 0z1mmmmm 0aaaaa nnnnn ddddd", {"fnmadd =fd, %fn, %fm, %fa", fp, fused<true, true>()}, one_number},
        {"00011111 0z1mmmmm 1aaaaa nnnnn ddddd", {"fnmsub =fd, %fn, %fm, %fa", fp, fused<true, false>()}, one_number},
        {"00011110 0z100000 010000 nnnnn ddddd", {"fmov =fd, %fn", K::vector, fast([](C& c, const Op& o) { c.set_v(o.d, scalar(c, o.n, o.z)); })}, one_number},
        {"00011110 0z100000 110000 nnnnn ddddd", fabs, one_number},
        {"00011110 0z100001 010000 nnnnn ddddd", fneg, one_number},
        {"00011110 0z100001 110000 nnnnn ddddd", fsqrt, one_number},
        {"00011110 zz10001k k10000 nnnnn ddddd", {"fcvt =Fd, %fn", fp, rare([](C& c, const Op& o) { c.set_v(o.d, c.fpu.convert(scalar(c, o.n, o.z), 8U << o.z, 8U << o.k)); })}, conversion},
        {"00011110 0z100100 010000 nnnnn ddddd", frintn, one_number},
        {"00011110 0z100100 110000 nnnnn ddddd", frintp, one_number},
        {"00011110 0z100101 010000 nnnnn ddddd", frintm, one_number},
        {"00011110 0z100101 110000 nnnnn ddddd", frintz, one_number},
        {"00011110 0z100110 010000 nnnnn ddddd", frinta, one_number},
        {"00011110 0z100111 010000 nnnnn ddddd", frintx, one_number},
        {"00011110 0z100111 110000 nnnnn ddddd", frinti, one_number},
        {"00011110 0z1mmmmm 001000 nnnnn u0000", {"fcmp %fn, %fm;=FF", fp, fcmp}, one_number},
        {"00011110 0z100000 001000 nnnnn u1000", {"fcmp %fn, #0.0;=FF", fp, fcmp}, one_number},
        {"00011110 0z1mmmmm cccc01 nnnnn uaaaa", {"fccmp %fn, %fm, $a, $c;=FF", fp, rare([](C& c, const Op& o) { if (c.flags.holds(o.c)) { compare_scalars(c, o); } else { c.flags.set_nzcv(o.a); } })}, one_number},
        {"00011110 0z1mmmmm cccc11 nnnnn ddddd", {"fcsel =fd, %fn, %fm, $c", fp, rare([](C& c, const Op& o) { c.set_v(o.d, scalar(c, c.flags.holds(o.c) ? o.n : o.m, o.z)); })}, one_number},
        {"00011110 0z1iiiii iii100 00000 ddddd", {"fmov =fd, $i", K::vector, rare([](C& c, const Op& o) { c.set_v(o.d, arm::FloatingPoint::expand_immediate(o.imm, 8U << o.z)); })}, one_number},

        {"q0011110 0z10000u 000000 nnnnn ddddd", {"fcvtn$u =rd, %fn", fp, to_general<R::nearest_even>()}, one_number},
        {"q0011110 0z10100u 000000 nnnnn ddddd", {"fcvtp$u =rd, %fn", fp, to_general<R::up>()}, one_number},
        {"q0011110 0z11000u 000000 nnnnn ddddd", {"fcvtm$u =rd, %fn", fp, to_general<R::down>()}, one_number},
        {"q0011110 0z11100u 000000 nnnnn ddddd", {"fcvtz$u =rd, %fn", fp, to_general<R::towards_zero>()}, one_number},
        {"q0011110 0z10010u 000000 nnnnn ddddd", {"fcvta$u =rd, %fn", fp, to_general<R::nearest_away>()}, one_number},
        {"q0011110 0z10001u 000000 nnnnn ddddd", {"$ucvtf =fd, %rn", fp, from_general}, one_number},
        {"q0011110 0z01100u kkkkkk nnnnn ddddd", {"fcvtz$u =rd, %fn, $k", fp, to_general<R::towards_zero>()}, fixed_point},
        {"q0011110 0z00001u kkkkkk nnnnn ddddd", {"$ucvtf =fd, %rn, $k", fp, from_general}, fixed_point},
        {"q0011110 0z100110 000000 nnnnn ddddd", {"fmov =rd, %fn", K::vector, fast([](C& c, const Op& o) { c.r[o.d] = scalar(c, o.n, o.z); })}, same_width},
        {"q0011110 0z100111 000000 nnnnn ddddd", {"fmov =fd, %rn", K::vector, fast([](C& c, const Op& o) { c.set_v(o.d, c.r[o.n] & low_bits(8U << o.z)); })}, same_width},
        {"10011110 10101110 000000 nnnnn ddddd", {"fmov =xd, %en", K::vector, rare([](C& c, const Op& o) { c.r[o.d] = c.v(o.n)[1]; })}, upper_half},
        {"10011110 10101111 000000 nnnnn ddddd", {"fmov +ed, %xn", K::vector, rare([](C& c, const Op& o) { c.v(o.d)[1] = c.r[o.n]; })}, upper_half},

        {"0q001110 0z1mmmmm 110001 nnnnn ddddd", fmaxnm, float_vector},
        {"0q001110 1z1mmmmm 110001 nnnnn ddddd", fminnm, float_vector},
        {"0q001110 0z1mmmmm 110011 nnnnn ddddd", fmla, float_vector},
        {"0q001110 1z1mmmmm 110011 nnnnn ddddd", fmls, float_vector},
        {"0q001110 0z1mmmmm 110101 nnnnn ddddd", fadd, float_vector},
        {"0q001110 1z1mmmmm 110101 nnnnn ddddd", fsub, float_vector},
        {"0q001110 0z1mmmmm 111101 nnnnn ddddd", fmax, float_vector},
        {"0q001110 1z1mmmmm 111101 nnnnn ddddd", fmin, float_vector},
        {"0q101110 0z1mmmmm 110111 nnnnn ddddd", fmul, float_vector},
        {"0q101110 0z1mmmmm 111111 nnnnn ddddd", fdiv, float_vector},
        {"0q1t1110 1z1mmmmm 110101 nnnnn ddddd", {"fabd =vd, %vn, %vm", fp, lanes([](L l) { return computed<F::subtract>(l) & ~sign_of(l); })}, float_vector},
        {"0q0t1110 0z1mmmmm 111001 nnnnn ddddd", {"fcmeq =vd, %vn, %vm", fp, relation<equal>()}, float_vector},
        {"0q1t1110 0z1mmmmm 111001 nnnnn ddddd", {"fcmge =vd, %vn, %vm", fp, relation<at_least>()}, float_vector},
        {"0q1t1110 1z1mmmmm 111001 nnnnn ddddd", {"fcmgt =vd, %vn, %vm", fp, relation<greater>()}, float_vector},
        {"0q1t1110 0z1mmmmm 111011 nnnnn ddddd", {"facge =vd, %vn, %vm", fp, relation<at_least, true>()}, float_vector},
        {"0q1t1110 1z1mmmmm 111011 nnnnn ddddd", {"facgt =vd, %vn, %vm", fp, relation<greater, true>()}, float_vector},
        {"0q101110 0z1mmmmm 110101 nnnnn ddddd", {"faddp =vd, %vn, %vm", fp, float_lanes<F::add, S::pairwise>()}, float_vector},
        {"0q101110 0z1mmmmm 110001 nnnnn ddddd", {"fmaxnmp =vd, %vn, %vm", fp, float_lanes<F::maximum_number, S::pairwise>()}, float_vector},
        {"0q101110 1z1mmmmm 110001 nnnnn ddddd", {"fminnmp =vd, %vn, %vm", fp, float_lanes<F::minimum_number, S::pairwise>()}, float_vector},
        {"0q101110 0z1mmmmm 111101 nnnnn ddddd", {"fmaxp =vd, %vn, %vm", fp, float_lanes<F::maximum, S::pairwise>()}, float_vector},
        {"0q101110 1z1mmmmm 111101 nnnnn ddddd", {"fminp =vd, %vn, %vm", fp, float_lanes<F::minimum, S::pairwise>()}, float_vector},
        {"01111110 0z110000 110110 nnnnn ddddd", {"faddp =fd, %vn", fp, float_lanes<F::add, S::across>()}, float_pair},
        {"01111110 0z110000 110010 nnnnn ddddd", {"fmaxnmp =fd, %vn", fp, maxnmv}, float_pair},
        {"01111110 1z110000 110010 nnnnn ddddd", {"fminnmp =fd, %vn", fp, minnmv}, float_pair},
        {"01111110 0z110000 111110 nnnnn ddddd", {"fmaxp =fd, %vn", fp, maxv}, float_pair},
        {"01111110 1z110000 111110 nnnnn ddddd", {"fminp =fd, %vn", fp, minv}, float_pair},
        {"01101110 00110000 110010 nnnnn ddddd", {"fmaxnmv =fd, %vn", fp, maxnmv}, four_singles},
        {"01101110 10110000 110010 nnnnn ddddd", {"fminnmv =fd, %vn", fp, minnmv}, four_singles},
        {"01101110 00110000 111110 nnnnn ddddd", {"fmaxv =fd, %vn", fp, maxv}, four_singles},
        {"01101110 10110000 111110 nnnnn ddddd", {"fminv =fd, %vn", fp, minv}, four_singles},
        {"0q0t1111 1z------ 0001-0 nnnnn ddddd", fmla, float_element},
        {"0q0t1111 1z------ 0101-0 nnnnn ddddd", fmls, float_element},
        {"0q0t1111 1z------ 1001-0 nnnnn ddddd", fmul, float_element},

        {"0q0t1110 1z100000 110010 nnnnn ddddd", {"fcmgt =vd, %vn, #0.0", fp, relation<greater>()}, float_vector},
        {"0q1t1110 1z100000 110010 nnnnn ddddd", {"fcmge =vd, %vn, #0.0", fp, relation<at_least>()}, float_vector},
        {"0q0t1110 1z100000 110110 nnnnn ddddd", {"fcmeq =vd, %vn, #0.0", fp, relation<equal>()}, float_vector},
        {"0q1t1110 1z100000 110110 nnnnn ddddd", {"fcmle =vd, %vn, #0.0", fp, relation<at_most>()}, float_vector},
        {"0q0t1110 1z100000 111010 nnnnn ddddd", {"fcmlt =vd, %vn, #0.0", fp, relation<less>()}, float_vector},
        {"0q001110 1z100000 111110 nnnnn ddddd", fabs, float_vector},
        {"0q101110 1z100000 111110 nnnnn ddddd", fneg, float_vector},
        {"0q101110 1z100001 111110 nnnnn ddddd", fsqrt, float_vector},
        {"0q001110 0z100001 100010 nnnnn ddddd", frintn, float_vector},
        {"0q001110 1z100001 100010 nnnnn ddddd", frintp, float_vector},
        {"0q001110 0z100001 100110 nnnnn ddddd", frintm, float_vector},
        {"0q001110 1z100001 100110 nnnnn ddddd", frintz, float_vector},
        {"0q101110 0z100001 100010 nnnnn ddddd", frinta, float_vector},
        {"0q101110 0z100001 100110 nnnnn ddddd", frintx, float_vector},
        {"0q101110 1z100001 100110 nnnnn ddddd", frinti, float_vector},
        {"0q001110 0z100001 011010 nnnnn ddddd", {"fcvtn$2 =od, %ln", fp, lanes<S::narrowing>([](L l) -> Wide { return l.core.fpu.convert(l.a & low_bits(2 * l.width), 2 * l.width, l.width); })}, between_sizes},
        {"0q001110 0z100001 011110 nnnnn ddddd", {"fcvtl$2 =ld, %hn", fp, lanes<S::lengthening>([](L l) -> Wide { return l.core.fpu.convert(l.a & low_bits(l.width / 2), l.width / 2, l.width); })}, between_sizes},
        {"0qut1110 0z100001 101010 nnnnn ddddd", {"fcvtn$u =vd, %vn", fp, lanes_to_integer<R::nearest_even>()}, float_vector},
        {"0qut1110 1z100001 101010 nnnnn ddddd", {"fcvtp$u =vd, %vn", fp, lanes_to_integer<R::up>()}, float_vector},
        {"0qut1110 0z100001 101110 nnnnn ddddd", {"fcvtm$u =vd, %vn", fp, lanes_to_integer<R::down>()}, float_vector},
        {"0qut1110 1z100001 101110 nnnnn ddddd", {"fcvtz$u =vd, %vn", fp, lanes_to_integer<R::towards_zero>()}, float_vector},
        {"0qut1110 0z100001 110010 nnnnn ddddd", {"fcvta$u =vd, %vn", fp, lanes_to_integer<R::nearest_away>()}, float_vector},
        {"0qut1110 0z100001 110110 nnnnn ddddd", {"$ucvtf =vd, %vn", fp, from_lanes}, float_vector},
        {"0qut1111 0kkkkkkk 111001 nnnnn ddddd", {"$ucvtf =vd, %vn, $k", fp, from_lanes}, shifting<false, floats, floats>},
        {"0qut1111 0kkkkkkk 111111 nnnnn ddddd", {"fcvtz$u =vd, %vn, $k", fp, lanes_to_integer<R::towards_zero>()}, shifting<false, floats, floats>},
    };
    // clang-format on
}

}  // namespace isovp::aarch64
