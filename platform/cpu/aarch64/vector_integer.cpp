// The Advanced SIMD instructions that compute on integers.
#include <algorithm>

#include "platform/cpu/aarch64/lanes.h"

namespace isovp::aarch64 {
namespace {

Wide mask_if(bool holds) { return holds ? -1 : 0; }
Wide magnitude(Wide value) { return value < 0 ? -value : value; }
Wide power_of_two(Wide exponent) { return Wide{1} << static_cast<unsigned>(exponent); }
Wide rounded_down(Wide value, Wide amount) {
    return (value + power_of_two(amount) / 2) >> static_cast<unsigned>(amount);
}
Wide shifted_down(Wide value, Wide amount) { return value >> static_cast<unsigned>(amount); }

/// By the low byte of the second operand, which may be negative. A result that cannot fit keeps only its sign
/// and its low bits.
Wide shifted_by(const Lane& l, bool rounds) {
    const std::int64_t amount = std::max<std::int64_t>(sign_extend(l.b, 8), -66);
    if (amount < 0) return rounds ? rounded_down(l.a, -amount) : shifted_down(l.a, -amount);
    if (amount >= l.width) return (l.a < 0 ? -1 : l.a > 0 ? 1 : 0) * power_of_two(l.width);
    return l.a * power_of_two(amount);
}

Wide carryless_product(const Lane& l) {
    Wide product = 0;
    for (unsigned i = 0; i < 8; ++i) product ^= (l.b >> i & 1) * (l.a & 0xff) << i;
    return product;
}

Wide doubled_product(const Lane& l) { return l.saturated(2 * l.a * l.b); }
Wide inserted(const Lane& l, Wide value, Wide mask) { return (l.old & ~mask) | (value & mask); }
Wide unsigned_part(const Lane& l, Wide value) { return value & low_bits(l.width); }

/// The manual's UnsignedRecipEstimate.
Wide reciprocal_estimate(const Lane& l) {
    const Wide top = unsigned_part(l, l.a) >> 23;
    return top < 256 ? -1 : ((1 << 19) / (2 * top + 1) + 1) / 2 << 23;
}

/// The manual's UnsignedRSqrtEstimate.
Wide root_estimate(const Lane& l) {
    const Wide top = unsigned_part(l, l.a) >> 23;
    if (top < 128) return -1;
    const Wide scaled = top < 256 ? 2 * top + 1 : 2 * (top | 1);
    Wide root = 512;
    while (scaled * (root + 1) * (root + 1) < 1 << 28) ++root;
    return (root + 1) / 2 << 23;
}

/// Multi-precision code spends its time in this form of umull and umlal, so it does not go lane by lane.
template <bool accumulates>
arm::Semantics word_products() {
    return fast([](CortexA72& c, const Op& o) {
        const std::uint64_t a = c.v(o.n)[o.q];
        const std::uint64_t b = o.s != 0 ? element(c.v(o.m), o.c, 2) * 0x100000001 : c.v(o.m)[o.q];
        c.set_v(o.d, (accumulates ? c.v(o.d)[0] : 0) + (a & 0xffffffff) * (b & 0xffffffff),
                (accumulates ? c.v(o.d)[1] : 0) + (a >> 32) * (b >> 32));
    });
}

template <class Combine>
arm::Semantics bitwise(Combine combine) {
    return fast([combine](CortexA72& c, const Op& o) {
        const auto half = [&](unsigned i) -> std::uint64_t {
            return combine(c.v(o.n)[i], c.v(o.m)[i], c.v(o.d)[i]);
        };
        c.set_v(o.d, half(0), o.q != 0 ? half(1) : 0);
    });
}

/// It adds all lanes of a half at once, and keeps the carries from crossing between them.
std::uint64_t lane_sums(std::uint64_t a, std::uint64_t b, unsigned size) {
    constexpr std::array<std::uint64_t, 4> top_bits = {0x8080808080808080, 0x8000800080008000,
                                                       0x8000000080000000, 0x8000000000000000};
    return ((a & ~top_bits[size]) + (b & ~top_bits[size])) ^ ((a ^ b) & top_bits[size]);
}

template <arm::Prepare form>
bool of_unsigned_words(Op& op) {
    op.z = 2;
    op.u = 1;
    return form(op);
}

bool over_lanes(Op& op) { return op.z < 2 || (op.z == 2 && op.q != 0); }

}  // namespace

std::vector<Encoding> vector_integer_encodings() {
    using L = const Lane&;
    using S = Shape;
    using H = std::uint64_t;
    constexpr K alu = K::vector;
    constexpr K mul = K::vector_multiply;
    const arm::Prepare narrow = sized_as<below_64>;
    const arm::Prepare or_64 = sized_as<any_size, only_64>;
    const arm::Prepare all = sized_as<any_size, any_size>;
    const arm::Prepare all_narrow = sized_as<below_64, below_64>;
    const arm::Prepare middle = sized_as<halves_and_words, halves_and_words>;
    const arm::Prepare one_element = by_element<halves_and_words>;
    const arm::Prepare any_element = by_element<halves_and_words, halves_and_words>;
    const arm::Prepare right = shifting<false, any_size, only_64>;
    // clang-format off
    const auto sum = [](L l) { return l.a + l.b; };
    const auto difference = [](L l) { return l.a - l.b; };
    const auto distance = [](L l) { return magnitude(l.a - l.b); };
    const auto plus_distance = [](L l) { return l.old + magnitude(l.a - l.b); };
    const auto larger = [](L l) { return std::max(l.a, l.b); };
    const auto smaller = [](L l) { return std::min(l.a, l.b); };
    const auto product = [](L l) { return l.a * l.b; };
    const auto plus_product = [](L l) { return l.old + l.a * l.b; };
    const auto minus_product = [](L l) { return l.old - l.a * l.b; };
    const arm::Semantics cmgt = lanes([](L l) { return mask_if(l.a > l.b); });
    const arm::Semantics cmge = lanes([](L l) { return mask_if(l.a >= l.b); });
    const arm::Semantics cmeq = lanes([](L l) { return mask_if(l.a == l.b); });
    const arm::Semantics qshl = lanes([](L l) { return l.saturated(shifted_by(l, false)); });
    const arm::Semantics addv = lanes<S::across>(sum);
    const Operation mul_{"mul =vd, %vn, %mm", mul, lanes(product)};
    const Operation mla{"mla +vd, %vn, %mm", mul, lanes(plus_product)};
    const Operation mls{"mls +vd, %vn, %mm", mul, lanes(minus_product)};
    const Operation mull{"$umull$2 =ld, %hn, %Mm", mul, lanes<S::lengthening>(product)};
    const Operation mlal{"$umlal$2 +ld, %hn, %Mm", mul, lanes<S::lengthening>(plus_product)};
    const Operation mlsl{"$umlsl$2 +ld, %hn, %Mm", mul, lanes<S::lengthening>(minus_product)};
    const Operation umull{mull.syntax, mul, word_products<false>()};
    const Operation umlal{mlal.syntax, mul, word_products<true>()};
    const Operation sqdmull{"sqdmull$2 =ld, %hn, %Mm", mul, lanes<S::lengthening>([](L l) { return doubled_product(l); })};
    const Operation sqdmlal{"sqdmlal$2 +ld, %hn, %Mm", mul, lanes<S::lengthening>([](L l) { return l.saturated(l.old + doubled_product(l)); })};
    const Operation sqdmlsl{"sqdmlsl$2 +ld, %hn, %Mm", mul, lanes<S::lengthening>([](L l) { return l.saturated(l.old - doubled_product(l)); })};
    const Operation sqdmulh{"sqdmulh =vd, %vn, %mm", mul, lanes([](L l) { return l.saturated(shifted_down(2 * l.a * l.b, l.width)); })};
    const Operation sqrdmulh{"sqrdmulh =vd, %vn, %mm", mul, lanes([](L l) { return l.saturated(rounded_down(2 * l.a * l.b, l.width)); })};
    const arm::Prepare unsigned_or_64 = [](Op& op) { op.u = 1; return sized_as<any_size, only_64>(op); };

    return {
        {"0q001110 001mmmmm 000111 nnnnn ddddd", {"and =bd, %bn, %bm", alu, bitwise([](H a, H b, H /*old*/) { return a & b; })}},
        {"0q001110 011mmmmm 000111 nnnnn ddddd", {"bic =bd, %bn, %bm", alu, bitwise([](H a, H b, H /*old*/) { return a & ~b; })}},
        {"0q001110 101mmmmm 000111 nnnnn ddddd", {"orr =bd, %bn, %bm", alu, bitwise([](H a, H b, H /*old*/) { return a | b; })}},
        {"0q001110 111mmmmm 000111 nnnnn ddddd", {"orn =bd, %bn, %bm", alu, bitwise([](H a, H b, H /*old*/) { return a | ~b; })}},
        {"0q101110 001mmmmm 000111 nnnnn ddddd", {"eor =bd, %bn, %bm", alu, bitwise([](H a, H b, H /*old*/) { return a ^ b; })}},
        {"0q101110 011mmmmm 000111 nnnnn ddddd", {"bsl +bd, %bn, %bm", alu, bitwise([](H a, H b, H old) { return (a & old) | (b & ~old); })}},
        {"0q101110 101mmmmm 000111 nnnnn ddddd", {"bit +bd, %bn, %bm", alu, bitwise([](H a, H b, H old) { return (a & b) | (old & ~b); })}},
        {"0q101110 111mmmmm 000111 nnnnn ddddd", {"bif +bd, %bn, %bm", alu, bitwise([](H a, H b, H old) { return (old & b) | (a & ~b); })}},
        {"0qut1110 zz1mmmmm 000001 nnnnn ddddd", {"$uhadd =vd, %vn, %vm", alu, lanes([](L l) { return (l.a + l.b) >> 1; })}, narrow},
        {"0qut1110 zz1mmmmm 000011 nnnnn ddddd", {"$uqadd =vd, %vn, %vm", alu, lanes([](L l) { return l.saturated(l.a + l.b); })}, all},
        {"0qut1110 zz1mmmmm 000101 nnnnn ddddd", {"$urhadd =vd, %vn, %vm", alu, lanes([](L l) { return (l.a + l.b + 1) >> 1; })}, narrow},
        {"0qut1110 zz1mmmmm 001001 nnnnn ddddd", {"$uhsub =vd, %vn, %vm", alu, lanes([](L l) { return (l.a - l.b) >> 1; })}, narrow},
        {"0qut1110 zz1mmmmm 001011 nnnnn ddddd", {"$uqsub =vd, %vn, %vm", alu, lanes([](L l) { return l.saturated(l.a - l.b); })}, all},
        {"0q0t1110 zz1mmmmm 001101 nnnnn ddddd", {"cmgt =vd, %vn, %vm", alu, cmgt}, or_64},
        {"0q1t1110 zz1mmmmm 001101 nnnnn ddddd", {"cmhi =vd, %vn, %vm", alu, cmgt}, unsigned_or_64},
        {"0q0t1110 zz1mmmmm 001111 nnnnn ddddd", {"cmge =vd, %vn, %vm", alu, cmge}, or_64},
        {"0q1t1110 zz1mmmmm 001111 nnnnn ddddd", {"cmhs =vd, %vn, %vm", alu, cmge}, unsigned_or_64},
        {"0qut1110 zz1mmmmm 010001 nnnnn ddddd", {"$ushl =vd, %vn, %vm", alu, lanes([](L l) { return shifted_by(l, false); })}, or_64},
        {"0qut1110 zz1mmmmm 010011 nnnnn ddddd", {"$uqshl =vd, %vn, %vm", alu, qshl}, all},
        {"0qut1110 zz1mmmmm 010101 nnnnn ddddd", {"$urshl =vd, %vn, %vm", alu, lanes([](L l) { return shifted_by(l, true); })}, or_64},
        {"0qut1110 zz1mmmmm 010111 nnnnn ddddd", {"$uqrshl =vd, %vn, %vm", alu, lanes([](L l) { return l.saturated(shifted_by(l, true)); })}, all},
        {"0qu01110 zz1mmmmm 011001 nnnnn ddddd", {"$umax =vd, %vn, %vm", alu, lanes(larger)}, narrow},
        {"0qu01110 zz1mmmmm 011011 nnnnn ddddd", {"$umin =vd, %vn, %vm", alu, lanes(smaller)}, narrow},
        {"0qu01110 zz1mmmmm 011101 nnnnn ddddd", {"$uabd =vd, %vn, %vm", alu, lanes(distance)}, narrow},
        {"0qu01110 zz1mmmmm 011111 nnnnn ddddd", {"$uaba +vd, %vn, %vm", alu, lanes(plus_distance)}, narrow},
        {"0q0t1110 zz1mmmmm 100001 nnnnn ddddd", {"add =vd, %vn, %vm", alu, fast([](CortexA72& c, const Op& o) { c.set_v(o.d, lane_sums(c.v(o.n)[0], c.v(o.m)[0], o.z), o.q * lane_sums(c.v(o.n)[1], c.v(o.m)[1], o.z)); })}, or_64},
        {"0q1t1110 zz1mmmmm 100001 nnnnn ddddd", {"sub =vd, %vn, %vm", alu, lanes(difference)}, or_64},
        {"0q0t1110 zz1mmmmm 100011 nnnnn ddddd", {"cmtst =vd, %vn, %vm", alu, lanes([](L l) { return mask_if((l.a & l.b) != 0); })}, or_64},
        {"0q1t1110 zz1mmmmm 100011 nnnnn ddddd", {"cmeq =vd, %vn, %vm", alu, cmeq}, or_64},
        {"0q001110 zz1mmmmm 100101 nnnnn ddddd", mla, narrow},
        {"0q101110 zz1mmmmm 100101 nnnnn ddddd", mls, narrow},
        {"0q001110 zz1mmmmm 100111 nnnnn ddddd", mul_, narrow},
        {"0q101110 001mmmmm 100111 nnnnn ddddd", {"pmul =vd, %vn, %vm", mul, lanes([](L l) { return carryless_product(l); })}},
        {"0qu01110 zz1mmmmm 101001 nnnnn ddddd", {"$umaxp =vd, %vn, %vm", alu, lanes<S::pairwise>(larger)}, narrow},
        {"0qu01110 zz1mmmmm 101011 nnnnn ddddd", {"$uminp =vd, %vn, %vm", alu, lanes<S::pairwise>(smaller)}, narrow},
        {"0q0t1110 zz1mmmmm 101101 nnnnn ddddd", sqdmulh, middle},
        {"0q1t1110 zz1mmmmm 101101 nnnnn ddddd", sqrdmulh, middle},
        {"0q001110 zz1mmmmm 101111 nnnnn ddddd", {"addp =vd, %vn, %vm", alu, lanes<S::pairwise>(sum)}, sized_as<any_size>},

        {"0qu01110 zz1mmmmm 000000 nnnnn ddddd", {"$uaddl$2 =ld, %hn, %hm", alu, lanes<S::lengthening>(sum)}, narrow},
        {"0qu01110 zz1mmmmm 000100 nnnnn ddddd", {"$uaddw$2 =ld, %ln, %hm", alu, lanes<S::widening>(sum)}, narrow},
        {"0qu01110 zz1mmmmm 001000 nnnnn ddddd", {"$usubl$2 =ld, %hn, %hm", alu, lanes<S::lengthening>(difference)}, narrow},
        {"0qu01110 zz1mmmmm 001100 nnnnn ddddd", {"$usubw$2 =ld, %ln, %hm", alu, lanes<S::widening>(difference)}, narrow},
        {"0q001110 zz1mmmmm 010000 nnnnn ddddd", {"addhn$2 =od, %ln, %lm", alu, lanes<S::narrowing>([](L l) { return shifted_down(l.a + l.b, l.width); })}, narrow},
        {"0q101110 zz1mmmmm 010000 nnnnn ddddd", {"raddhn$2 =od, %ln, %lm", alu, lanes<S::narrowing>([](L l) { return rounded_down(l.a + l.b, l.width); })}, narrow},
        {"0qu01110 zz1mmmmm 010100 nnnnn ddddd", {"$uabal$2 +ld, %hn, %hm", alu, lanes<S::lengthening>(plus_distance)}, narrow},
        {"0q001110 zz1mmmmm 011000 nnnnn ddddd", {"subhn$2 =od, %ln, %lm", alu, lanes<S::narrowing>([](L l) { return shifted_down(l.a - l.b, l.width); })}, narrow},
        {"0q101110 zz1mmmmm 011000 nnnnn ddddd", {"rsubhn$2 =od, %ln, %lm", alu, lanes<S::narrowing>([](L l) { return rounded_down(l.a - l.b, l.width); })}, narrow},
        {"0qu01110 zz1mmmmm 011100 nnnnn ddddd", {"$uabdl$2 =ld, %hn, %hm", alu, lanes<S::lengthening>(distance)}, narrow},
        {"0q101110 101mmmmm 100000 nnnnn ddddd", umlal, of_unsigned_words<sized_as<below_64>>},
        {"0q101110 101mmmmm 110000 nnnnn ddddd", umull, of_unsigned_words<sized_as<below_64>>},
        {"0qu01110 zz1mmmmm 100000 nnnnn ddddd", mlal, narrow},
        {"0q0t1110 zz1mmmmm 100100 nnnnn ddddd", sqdmlal, middle},
        {"0qu01110 zz1mmmmm 101000 nnnnn ddddd", mlsl, narrow},
        {"0q0t1110 zz1mmmmm 101100 nnnnn ddddd", sqdmlsl, middle},
        {"0qu01110 zz1mmmmm 110000 nnnnn ddddd", mull, narrow},
        {"0q0t1110 zz1mmmmm 110100 nnnnn ddddd", sqdmull, middle},
        {"0q001110 001mmmmm 111000 nnnnn ddddd", {"pmull$2 =ld, %hn, %hm", mul, lanes<S::lengthening>([](L l) { return carryless_product(l); })}},

        {"0qu01110 zz100000 001010 nnnnn ddddd", {"$uaddlp =Ld, %vn", alu, lanes<S::pairwise_long>(sum)}, narrow},
        {"0qu01110 zz100000 011010 nnnnn ddddd", {"$uadalp +Ld, %vn", alu, lanes<S::pairwise_long>([](L l) { return l.old + l.a + l.b; })}, narrow},
        {"0q0t1110 zz100000 001110 nnnnn ddddd", {"suqadd +vd, %vn", alu, lanes([](L l) { return l.saturated(l.old + unsigned_part(l, l.a)); })}, all},
        {"0q1t1110 zz100000 001110 nnnnn ddddd", {"usqadd +vd, %vn", alu, lanes([](L l) { return l.saturated(unsigned_part(l, l.old) + l.a, true); })}, all},
        {"0q001110 zz100000 010010 nnnnn ddddd", {"cls =vd, %vn", alu, lanes([](L l) -> Wide { return arm::leading_zeros(l.a < 0 ? ~l.a : l.a, l.width) - 1; })}, narrow},
        {"0q101110 zz100000 010010 nnnnn ddddd", {"clz =vd, %vn", alu, lanes([](L l) -> Wide { return arm::leading_zeros(unsigned_part(l, l.a), l.width); })}, narrow},
        {"0q001110 00100000 010110 nnnnn ddddd", {"cnt =vd, %vn", alu, lanes([](L l) -> Wide { return __builtin_popcount(l.a & 0xff); })}},
        {"0q101110 00100000 010110 nnnnn ddddd", {"mvn =vd, %vn", alu, lanes([](L l) { return ~l.a; })}},
        {"0q101110 01100000 010110 nnnnn ddddd", {"rbit =vd, %vn", alu, lanes([](L l) -> Wide { return arm::reverse_bits(l.a, 8); })}},
        {"0q0t1110 zz100000 011110 nnnnn ddddd", {"sqabs =vd, %vn", alu, lanes([](L l) { return l.saturated(magnitude(l.a)); })}, all},
        {"0q1t1110 zz100000 011110 nnnnn ddddd", {"sqneg =vd, %vn", alu, lanes([](L l) { return l.saturated(-l.a); })}, all},
        {"0q0t1110 zz100000 100010 nnnnn ddddd", {"cmgt =vd, %vn, #0", alu, cmgt}, or_64},
        {"0q1t1110 zz100000 100010 nnnnn ddddd", {"cmge =vd, %vn, #0", alu, cmge}, or_64},
        {"0q0t1110 zz100000 100110 nnnnn ddddd", {"cmeq =vd, %vn, #0", alu, cmeq}, or_64},
        {"0q1t1110 zz100000 100110 nnnnn ddddd", {"cmle =vd, %vn, #0", alu, lanes([](L l) { return mask_if(l.a <= 0); })}, or_64},
        {"0q0t1110 zz100000 101010 nnnnn ddddd", {"cmlt =vd, %vn, #0", alu, lanes([](L l) { return mask_if(l.a < 0); })}, or_64},
        {"0q0t1110 zz100000 101110 nnnnn ddddd", {"abs =vd, %vn", alu, lanes([](L l) { return magnitude(l.a); })}, or_64},
        {"0q1t1110 zz100000 101110 nnnnn ddddd", {"neg =vd, %vn", alu, lanes([](L l) { return -l.a; })}, or_64},
        {"0q001110 zz100001 001010 nnnnn ddddd", {"xtn$2 =od, %ln", alu, lanes<S::narrowing>([](L l) { return l.a; })}, narrow},
        {"0q1t1110 zz100001 001010 nnnnn ddddd", {"sqxtun$2 =od, %ln", alu, lanes<S::narrowing>([](L l) { return l.saturated(l.a, true); })}, all_narrow},
        {"0q101110 zz100001 001110 nnnnn ddddd", {"shll$2 =ld, %hn", alu, lanes<S::lengthening>([](L l) { return l.a * power_of_two(l.width / 2); })}, narrow},
        {"0qut1110 zz100001 010010 nnnnn ddddd", {"$uqxtn$2 =od, %ln", alu, lanes<S::narrowing>([](L l) { return l.saturated(l.a); })}, all_narrow},
        {"0q001110 10100001 110010 nnnnn ddddd", {"urecpe =vd, %vn", alu, lanes([](L l) { return reciprocal_estimate(l); })}, of_unsigned_words<sized_as<below_64>>},
        {"0q101110 10100001 110010 nnnnn ddddd", {"ursqrte =vd, %vn", alu, lanes([](L l) { return root_estimate(l); })}, of_unsigned_words<sized_as<below_64>>},

        {"0qu01110 zz110000 001110 nnnnn ddddd", {"$uaddlv =Fd, %vn", alu, lanes<S::across_long>(sum)}, [](Op& op) { op.k = op.z + 1; return over_lanes(op); }},
        {"0qu01110 zz110000 101010 nnnnn ddddd", {"$umaxv =fd, %vn", alu, lanes<S::across>(larger)}, over_lanes},
        {"0qu01110 zz110001 101010 nnnnn ddddd", {"$uminv =fd, %vn", alu, lanes<S::across>(smaller)}, over_lanes},
        {"0q001110 zz110001 101110 nnnnn ddddd", {"addv =fd, %vn", alu, addv}, over_lanes},
        {"01011110 11110001 101110 nnnnn ddddd", {"addp =fd, %vn", alu, addv}, [](Op& op) { op.z = 3; op.q = 1; return true; }},

        {"0qut1111 0kkkkkkk 000001 nnnnn ddddd", {"$ushr =vd, %vn, $k", alu, lanes([](L l) { return shifted_down(l.a, l.b); })}, right},
        {"0qut1111 0kkkkkkk 000101 nnnnn ddddd", {"$usra +vd, %vn, $k", alu, lanes([](L l) { return l.old + shifted_down(l.a, l.b); })}, right},
        {"0qut1111 0kkkkkkk 001001 nnnnn ddddd", {"$urshr =vd, %vn, $k", alu, lanes([](L l) { return rounded_down(l.a, l.b); })}, right},
        {"0qut1111 0kkkkkkk 001101 nnnnn ddddd", {"$ursra +vd, %vn, $k", alu, lanes([](L l) { return l.old + rounded_down(l.a, l.b); })}, right},
        {"0q1t1111 0kkkkkkk 010001 nnnnn ddddd", {"sri +vd, %vn, $k", alu, lanes([](L l) { return inserted(l, shifted_down(l.a, l.b), shifted_down(low_bits(l.width), l.b)); })}, right},
        {"0q0t1111 0kkkkkkk 010101 nnnnn ddddd", {"shl =vd, %vn, $k", alu, lanes([](L l) { return l.a * power_of_two(l.b); })}, shifting<true, any_size, only_64>},
        {"0q1t1111 0kkkkkkk 010101 nnnnn ddddd", {"sli +vd, %vn, $k", alu, lanes([](L l) { return inserted(l, l.a * power_of_two(l.b), -power_of_two(l.b)); })}, shifting<true, any_size, only_64>},
        {"0q1t1111 0kkkkkkk 011001 nnnnn ddddd", {"sqshlu =vd, %vn, $k", alu, lanes([](L l) { return l.saturated(l.a * power_of_two(l.b), true); })}, shifting<true, any_size, any_size>},
        {"0qut1111 0kkkkkkk 011101 nnnnn ddddd", {"$uqshl =vd, %vn, $k", alu, qshl}, shifting<true, any_size, any_size>},
        {"0q001111 0kkkkkkk 100001 nnnnn ddddd", {"shrn$2 =od, %ln, $k", alu, lanes<S::narrowing>([](L l) { return shifted_down(l.a, l.b); })}, shifting<false, below_64>},
        {"0q001111 0kkkkkkk 100011 nnnnn ddddd", {"rshrn$2 =od, %ln, $k", alu, lanes<S::narrowing>([](L l) { return rounded_down(l.a, l.b); })}, shifting<false, below_64>},
        {"0q1t1111 0kkkkkkk 100001 nnnnn ddddd", {"sqshrun$2 =od, %ln, $k", alu, lanes<S::narrowing>([](L l) { return l.saturated(shifted_down(l.a, l.b), true); })}, shifting<false, below_64, below_64>},
        {"0q1t1111 0kkkkkkk 100011 nnnnn ddddd", {"sqrshrun$2 =od, %ln, $k", alu, lanes<S::narrowing>([](L l) { return l.saturated(rounded_down(l.a, l.b), true); })}, shifting<false, below_64, below_64>},
        {"0qut1111 0kkkkkkk 100101 nnnnn ddddd", {"$uqshrn$2 =od, %ln, $k", alu, lanes<S::narrowing>([](L l) { return l.saturated(shifted_down(l.a, l.b)); })}, shifting<false, below_64, below_64>},
        {"0qut1111 0kkkkkkk 100111 nnnnn ddddd", {"$uqrshrn$2 =od, %ln, $k", alu, lanes<S::narrowing>([](L l) { return l.saturated(rounded_down(l.a, l.b)); })}, shifting<false, below_64, below_64>},
        {"0qu01111 0kkkkkkk 101001 nnnnn ddddd", {"$ushll$2 =ld, %hn, $k", alu, lanes<S::lengthening>([](L l) { return l.a * power_of_two(l.b); })}, shifting<true, below_64>},

        {"0q101111 10------ 0010-0 nnnnn ddddd", umlal, of_unsigned_words<by_element<below_64>>},
        {"0q101111 10------ 1010-0 nnnnn ddddd", umull, of_unsigned_words<by_element<below_64>>},
        {"0q101111 zz------ 0000-0 nnnnn ddddd", mla, one_element},
        {"0qu01111 zz------ 0010-0 nnnnn ddddd", mlal, one_element},
        {"0q0t1111 zz------ 0011-0 nnnnn ddddd", sqdmlal, any_element},
        {"0q101111 zz------ 0100-0 nnnnn ddddd", mls, one_element},
        {"0qu01111 zz------ 0110-0 nnnnn ddddd", mlsl, one_element},
        {"0q0t1111 zz------ 0111-0 nnnnn ddddd", sqdmlsl, any_element},
        {"0q001111 zz------ 1000-0 nnnnn ddddd", mul_, one_element},
        {"0qu01111 zz------ 1010-0 nnnnn ddddd", mull, one_element},
        {"0q0t1111 zz------ 1011-0 nnnnn ddddd", sqdmull, any_element},
        {"0q0t1111 zz------ 1100-0 nnnnn ddddd", sqdmulh, any_element},
        {"0q0t1111 zz------ 1101-0 nnnnn ddddd", sqrdmulh, any_element},
    };
    // clang-format on
}

}  // namespace isovp::aarch64
