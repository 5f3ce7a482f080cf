// The A64 instructions that compute on the general registers. `Op::q` says that they work on 64 bits.
#include "platform/cpu/aarch64/instructions.h"

namespace isovp::aarch64 {
namespace {

using U64 = std::uint64_t;

unsigned width_of(const Op& o) { return 32U << o.q; }

/// `compute` takes the core, the Op, and the first operand in the type of the instruction's width.
template <class Compute>
arm::Semantics sized(Compute compute) {
    return fast([compute](CortexA72& c, const Op& o) {
        c.r[o.d] = o.q != 0
                       ? U64{compute(c, o, c.r[o.n])}
                       : U64{static_cast<std::uint32_t>(compute(c, o, static_cast<std::uint32_t>(c.r[o.n])))};
    });
}

template <class T>
T shifted(T value, unsigned type, unsigned amount) {
    switch (type) {
        case 0: return value << amount;
        case 1: return value >> amount;
        case 2: return static_cast<std::make_signed_t<T>>(value) >> amount;
        default: return arm::rotate_right(value, amount, 8 * sizeof(T));
    }
}

/// `u` inverts it.
template <class T>
T second(const CortexA72& c, const Op& o, T /*first*/) {
    const auto value = static_cast<T>(c.r[o.m] + o.imm);
    return (o.k == 0 ? value : shifted(value, o.t, o.k)) ^ (T{0} - o.u);
}

template <class T>
T sum(CortexA72& c, const Op& o, T a, T b, bool carry) {
    return o.s != 0 ? c.flags.add(a, b, carry) : a + b + T{carry};
}

template <class T>
T tested(CortexA72& c, T result) {
    c.flags = {};
    c.flags.set_nz(result);
    return result;
}

template <class T>
T compare_if(CortexA72& c, const Op& o, T first) {
    if (c.flags.holds(o.c)) return c.flags.add(first, second(c, o, first), o.u != 0);
    c.flags.set_nzcv(o.a);
    return 0;
}

/// The field of a bit-field move, in its place. It rotates by `k`, and `a` is the field's top bit in the
/// source.
U64 moved_field(const CortexA72& c, const Op& o) {
    return arm::rotate_right(c.r[o.n] & low_bits(width_of(o)), o.k, width_of(o)) & o.imm;
}

U64 reversed_bytes(U64 value, unsigned container) {
    U64 result = 0;
    for (unsigned i = 0; i < 8; ++i) result |= (value >> 8 * i & 0xff) << 8 * (i ^ (container - 1));
    return result;
}

U64 signed_quotient(const CortexA72& c, const Op& o) {
    const std::int64_t dividend = sign_extend(c.r[o.n], width_of(o));
    const std::int64_t divisor = sign_extend(c.r[o.m], width_of(o));
    if (divisor == -1) return 0 - static_cast<U64>(dividend);
    return divisor == 0 ? 0 : dividend / divisor;
}

U64 accumulated(const CortexA72& c, const Op& o, U64 product) {
    return o.s != 0 ? c.r[o.a] - product : c.r[o.a] + product;
}

// The forms of the encodings.

bool shifted_immediate(Op& op) {
    op.imm <<= 12 * bits(op.word, 22, 22);
    return true;
}

bool any_shift(Op& op) { return op.k < width_of(op); }
bool no_rotation(Op& op) { return op.t != 3 && any_shift(op); }
bool short_shift(Op& op) { return op.k <= 4; }

/// The manual's DecodeBitMasks.
bool bit_mask(Op& op) {
    const unsigned ones = bits(op.word, 15, 10);
    const unsigned length = bits(op.word, 22, 22) << 6 | (~ones & 63);
    if (length < 2 || (length >= 64 && op.q == 0)) return false;
    const unsigned size = 1U << (31 - arm::leading_zeros(length, 32));
    if ((ones & (size - 1)) == size - 1) return false;
    op.imm = arm::rotate_right(low_bits((ones & (size - 1)) + 1), bits(op.word, 21, 16), size);
    for (unsigned filled = size; filled < width_of(op); filled *= 2) op.imm |= op.imm << filled;
    return true;
}

bool wide_move(Op& op) {
    op.k *= 16;
    op.imm <<= op.k;
    return any_shift(op);
}

/// The immediate becomes the mask of the field in the result.
bool bit_field(Op& op) {
    if (bits(op.word, 22, 22) != op.q || op.k >= width_of(op) || op.a >= width_of(op)) return false;
    op.imm = op.a >= op.k ? low_bits(op.a - op.k + 1) : low_bits(op.a + 1) << (width_of(op) - op.k);
    return true;
}

template <bool of_page>
bool pc_relative(Op& op) {
    const auto offset = static_cast<U64>(sign_extend(op.imm << 2 | bits(op.word, 30, 29), 21));
    op.imm = of_page ? (op.pc & ~U64{0xfff}) + (offset << 12) : op.pc + offset;
    return true;
}

template <arm::Prepare form>
bool inverted(Op& op) {
    op.u = 1;
    return form(op);
}

bool as_it_is(Op& /*op*/) { return true; }

}  // namespace

std::vector<Encoding> integer_encodings() {
    using C = CortexA72;
    constexpr K alu = K::integer;
    // A subtraction adds the inverted operand and a carry.
    // clang-format off
    const arm::Semantics add = sized([](C& c, const Op& o, auto a) { return sum(c, o, a, second(c, o, a), o.u != 0); });
    const arm::Semantics add_extended = sized([](C& c, const Op& o, auto a) { return sum<decltype(a)>(c, o, a, extended(c.r[o.m], o.t) << o.k ^ (U64{0} - o.u), o.u != 0); });
    const arm::Semantics adc = sized([](C& c, const Op& o, auto a) { return sum<decltype(a)>(c, o, a, c.r[o.m] ^ (U64{0} - o.u), c.flags.c); });
    const arm::Semantics and_ = sized([](C& c, const Op& o, auto a) { return a & second(c, o, a); });
    const arm::Semantics ands = sized([](C& c, const Op& o, auto a) { return tested(c, a & second(c, o, a)); });
    const arm::Semantics orr = sized([](C& c, const Op& o, auto a) { return a | second(c, o, a); });
    const arm::Semantics eor = sized([](C& c, const Op& o, auto a) { return a ^ second(c, o, a); });
    const arm::Semantics constant = fast([](C& c, const Op& o) { c.r[o.d] = o.imm; });
    const arm::Semantics ccmp = rare([](C& c, const Op& o) { if (o.q != 0) { compare_if(c, o, c.r[o.n]); } else { compare_if<std::uint32_t>(c, o, c.r[o.n]); } });
    const arm::Semantics select = sized([](C& c, const Op& o, auto a) -> decltype(a) { return c.flags.holds(o.c) ? a : (c.r[o.m] ^ (U64{0} - o.u)) + o.z; });
    const arm::Semantics shift = sized([](C& c, const Op& o, auto a) { return shifted(a, o.t, c.r[o.m] % width_of(o)); });
    const arm::Semantics rev = sized([](C& /*c*/, const Op& o, auto a) { return reversed_bytes(a, 1U << o.z); });
    const arm::Semantics madd = sized([](C& c, const Op& o, auto a) { return accumulated(c, o, a * c.r[o.m]); });
    const arm::Semantics smaddl = fast([](C& c, const Op& o) { c.r[o.d] = accumulated(c, o, sign_extend(c.r[o.n], 32) * sign_extend(c.r[o.m], 32)); });
    const arm::Semantics umaddl = fast([](C& c, const Op& o) { c.r[o.d] = accumulated(c, o, (c.r[o.n] & 0xffffffff) * (c.r[o.m] & 0xffffffff)); });
    const arm::Prepare subtracts = [](Op& op) { op.s = 1; return true; };
    const arm::Prepare by_register = [](Op& op) { op.t = bits(op.word, 11, 10); return true; };
    const arm::Prepare selection = [](Op& op) { op.u = bits(op.word, 30, 30); op.z = bits(op.word, 10, 10); return true; };
    const arm::Prepare containers = [](Op& op) { op.z = bits(op.word, 11, 10); return true; };
    const arm::Prepare sets_flags = [](Op& op) { op.s = 1; return shifted_immediate(op); };
    const arm::Prepare extends_and_sets = [](Op& op) { op.s = 1; op.u = bits(op.word, 30, 30); return short_shift(op); };

    return {
        {"0--10000 iiiiiiiiiiiiiiiiiii ddddd", {"adr =xd, $j", alu, constant}, pc_relative<false>},
        {"1--10000 iiiiiiiiiiiiiiiiiii ddddd", {"adrp =xd, $j", alu, constant}, pc_relative<true>},
        {"q00 100010 - iiiiiiiiiiii nnnnn ddddd", {"add =sd, %sn, $i", alu, add}, shifted_immediate},
        {"q10 100010 - iiiiiiiiiiii nnnnn ddddd", {"sub =sd, %sn, $i", alu, add}, inverted<shifted_immediate>},
        {"q01 100010 - iiiiiiiiiiii nnnnn ddddd", {"adds =rd, %sn, $i;=FF", alu, add}, sets_flags},
        {"q1s 100010 - iiiiiiiiiiii nnnnn ddddd", {"subs =rd, %sn, $i;=FF", alu, add}, inverted<shifted_immediate>},
        {"q00 100100 ------------- nnnnn ddddd", {"and =sd, %rn, $i", alu, and_, copies}, bit_mask},
        {"q01 100100 ------------- nnnnn ddddd", {"orr =sd, %rn, $i", alu, orr, copies}, bit_mask},
        {"q10 100100 ------------- nnnnn ddddd", {"eor =sd, %rn, $i", alu, eor, copies}, bit_mask},
        {"q11 100100 ------------- nnnnn ddddd", {"ands =rd, %rn, $i;=FF", alu, ands, copies}, bit_mask},
        {"q00 100101 kk iiiiiiiiiiiiiiii ddddd", {"mov =rd, $i", alu, constant}, [](Op& op) { const bool defined = wide_move(op); op.imm ^= low_bits(width_of(op)); return defined; }},
        {"q10 100101 kk iiiiiiiiiiiiiiii ddddd", {"mov =rd, $i", alu, constant}, wide_move},
        {"q11 100101 kk iiiiiiiiiiiiiiii ddddd", {"movk +rd, $i", alu, sized([](C& c, const Op& o, auto /*a*/) { return (c.r[o.d] & ~(U64{0xffff} << o.k)) | o.imm; }), copies}, wide_move},
        {"q00 100110 - kkkkkk aaaaaa nnnnn ddddd", {"sbfm =rd, %rn, $k, $a", alu, sized([](C& c, const Op& o, auto /*a*/) -> U64 { return sign_extend(moved_field(c, o), 64 - __builtin_clzll(o.imm)); })}, bit_field},
        {"q01 100110 - kkkkkk aaaaaa nnnnn ddddd", {"bfm +rd, %rn, $k, $a", alu, sized([](C& c, const Op& o, auto /*a*/) { return (c.r[o.d] & ~o.imm) | moved_field(c, o); })}, bit_field},
        {"q10 100110 - kkkkkk aaaaaa nnnnn ddddd", {"ubfm =rd, %rn, $k, $a", alu, fast([](C& c, const Op& o) { c.r[o.d] = moved_field(c, o); })}, bit_field},
        {"q00 100111 -0 mmmmm kkkkkk nnnnn ddddd", {"extr =rd, %rn, %rm, $k", alu, sized([](C& c, const Op& o, auto a) -> U64 { const decltype(a) low = c.r[o.m]; return o.k == 0 ? low : low >> o.k | a << (width_of(o) - o.k); })}, [](Op& op) { return bits(op.word, 22, 22) == op.q && any_shift(op); }},

        {"q01 01010 000 mmmmm 000000 11111 ddddd", {"mov =rd, %rm", alu, sized([](C& c, const Op& o, auto /*a*/) { return c.r[o.m]; }), copies}},
        {"q00 01010 tt0 mmmmm kkkkkk nnnnn ddddd", {"and =rd, %rn, $o", alu, and_, copies}, any_shift},
        {"q00 01010 tt1 mmmmm kkkkkk nnnnn ddddd", {"bic =rd, %rn, $o", alu, and_, copies}, inverted<any_shift>},
        {"q01 01010 tt0 mmmmm kkkkkk nnnnn ddddd", {"orr =rd, %rn, $o", alu, orr, copies}, any_shift},
        {"q01 01010 tt1 mmmmm kkkkkk nnnnn ddddd", {"orn =rd, %rn, $o", alu, orr, copies}, inverted<any_shift>},
        {"q10 01010 tt0 mmmmm kkkkkk nnnnn ddddd", {"eor =rd, %rn, $o", alu, eor, copies}, any_shift},
        {"q10 01010 tt1 mmmmm kkkkkk nnnnn ddddd", {"eon =rd, %rn, $o", alu, eor, copies}, inverted<any_shift>},
        {"q11 01010 tt0 mmmmm kkkkkk nnnnn ddddd", {"ands =rd, %rn, $o;=FF", alu, ands, copies}, any_shift},
        {"q11 01010 tt1 mmmmm kkkkkk nnnnn ddddd", {"bics =rd, %rn, $o;=FF", alu, ands, copies}, inverted<any_shift>},
        {"q0s 01011 tt0 mmmmm kkkkkk nnnnn ddddd", {"add$s =rd, %rn, $o", alu, add}, no_rotation},
        {"q1s 01011 tt0 mmmmm kkkkkk nnnnn ddddd", {"sub$s =rd, %rn, $o", alu, add}, inverted<no_rotation>},
        {"q00 01011 001 mmmmm tttkkk nnnnn ddddd", {"add =sd, %sn, $X", alu, add_extended}, short_shift},
        {"q10 01011 001 mmmmm tttkkk nnnnn ddddd", {"sub =sd, %sn, $X", alu, add_extended}, inverted<short_shift>},
        {"q01 01011 001 mmmmm tttkkk nnnnn ddddd", {"adds =rd, %sn, $X;=FF", alu, add_extended}, extends_and_sets},
        {"q11 01011 001 mmmmm tttkkk nnnnn ddddd", {"subs =rd, %sn, $X;=FF", alu, add_extended}, extends_and_sets},
        {"q0s 11010000 mmmmm 000000 nnnnn ddddd", {"adc$s =rd, %rn, %rm;%CC", alu, adc}},
        {"q1s 11010000 mmmmm 000000 nnnnn ddddd", {"sbc$s =rd, %rn, %rm;%CC", alu, adc}, inverted<as_it_is>},
        {"q01 11010010 mmmmm cccc 00 nnnnn 0aaaa", {"ccmn %rn, %rm, $a, $c;=FF", alu, ccmp}},
        {"q01 11010010 iiiii cccc 10 nnnnn 0aaaa", {"ccmn %rn, $i, $a, $c;=FF", alu, ccmp}},
        {"q11 11010010 mmmmm cccc 00 nnnnn 0aaaa", {"ccmp %rn, %rm, $a, $c;=FF", alu, ccmp}, inverted<as_it_is>},
        {"q11 11010010 iiiii cccc 10 nnnnn 0aaaa", {"ccmp %rn, $i, $a, $c;=FF", alu, ccmp}, inverted<as_it_is>},
        {"q00 11010100 mmmmm cccc 00 nnnnn ddddd", {"csel =rd, %rn, %rm, $c", alu, select}, selection},
        {"q00 11010100 mmmmm cccc 01 nnnnn ddddd", {"csinc =rd, %rn, %rm, $c", alu, select}, selection},
        {"q10 11010100 mmmmm cccc 00 nnnnn ddddd", {"csinv =rd, %rn, %rm, $c", alu, select}, selection},
        {"q10 11010100 mmmmm cccc 01 nnnnn ddddd", {"csneg =rd, %rn, %rm, $c", alu, select}, selection},

        {"q00 11010110 mmmmm 000010 nnnnn ddddd", {"udiv =rd, %rn, %rm", K::divide, sized([](C& c, const Op& o, auto a) { const decltype(a) b = c.r[o.m]; return b == 0 ? 0 : a / b; })}},
        {"q00 11010110 mmmmm 000011 nnnnn ddddd", {"sdiv =rd, %rn, %rm", K::divide, sized([](C& c, const Op& o, auto /*a*/) { return signed_quotient(c, o); })}},
        {"q00 11010110 mmmmm 001000 nnnnn ddddd", {"lsl =rd, %rn, %rm", alu, shift}, by_register},
        {"q00 11010110 mmmmm 001001 nnnnn ddddd", {"lsr =rd, %rn, %rm", alu, shift}, by_register},
        {"q00 11010110 mmmmm 001010 nnnnn ddddd", {"asr =rd, %rn, %rm", alu, shift}, by_register},
        {"q00 11010110 mmmmm 001011 nnnnn ddddd", {"ror =rd, %rn, %rm", alu, shift}, by_register},
        {"q10 11010110 00000 000000 nnnnn ddddd", {"rbit =rd, %rn", alu, rare([](C& c, const Op& o) { c.r[o.d] = arm::reverse_bits(c.r[o.n], width_of(o)); })}},
        {"q10 11010110 00000 000001 nnnnn ddddd", {"rev16 =rd, %rn", alu, rev}, containers},
        {"010 11010110 00000 000010 nnnnn ddddd", {"rev =rd, %rn", alu, rev}, containers},
        {"q10 11010110 00000 000010 nnnnn ddddd", {"rev32 =rd, %rn", alu, rev}, containers},
        {"110 11010110 00000 000011 nnnnn ddddd", {"rev =xd, %xn", alu, rare([](C& c, const Op& o) { c.r[o.d] = __builtin_bswap64(c.r[o.n]); })}},
        {"q10 11010110 00000 000100 nnnnn ddddd", {"clz =rd, %rn", alu, sized([](C& /*c*/, const Op& o, auto a) { return arm::leading_zeros(a, width_of(o)); })}},
        {"q10 11010110 00000 000101 nnnnn ddddd", {"cls =rd, %rn", alu, sized([](C& /*c*/, const Op& o, auto a) { return arm::leading_zeros(a ^ shifted(a, 2, width_of(o) - 1), width_of(o)) - 1; })}},

        {"q00 11011 000 mmmmm 011111 nnnnn ddddd", {"mul =rd, %rn, %rm", K::multiply, sized([](C& c, const Op& o, auto a) { return a * c.r[o.m]; })}},
        {"q00 11011 000 mmmmm 0aaaaa nnnnn ddddd", {"madd =rd, %rn, %rm, %ra", K::multiply, madd}},
        {"q00 11011 000 mmmmm 1aaaaa nnnnn ddddd", {"msub =rd, %rn, %rm, %ra", K::multiply, madd}, subtracts},
        {"100 11011 001 mmmmm 0aaaaa nnnnn ddddd", {"smaddl =xd, %wn, %wm, %xa", K::multiply, smaddl}},
        {"100 11011 001 mmmmm 1aaaaa nnnnn ddddd", {"smsubl =xd, %wn, %wm, %xa", K::multiply, smaddl}, subtracts},
        {"100 11011 101 mmmmm 0aaaaa nnnnn ddddd", {"umaddl =xd, %wn, %wm, %xa", K::multiply, umaddl}},
        {"100 11011 101 mmmmm 1aaaaa nnnnn ddddd", {"umsubl =xd, %wn, %wm, %xa", K::multiply, umaddl}, subtracts},
        {"100 11011 010 mmmmm 011111 nnnnn ddddd", {"smulh =xd, %xn, %xm", K::multiply_high, fast([](C& c, const Op& o) { c.r[o.d] = __int128_t{sign_extend(c.r[o.n], 64)} * sign_extend(c.r[o.m], 64) >> 64; })}},
        {"100 11011 110 mmmmm 011111 nnnnn ddddd", {"umulh =xd, %xn, %xm", K::multiply_high, fast([](C& c, const Op& o) { c.r[o.d] = __uint128_t{c.r[o.n]} * c.r[o.m] >> 64; })}},
    };
    // clang-format on
}

}  // namespace isovp::aarch64
