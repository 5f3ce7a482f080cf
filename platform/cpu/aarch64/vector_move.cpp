// The Advanced SIMD instructions that move and permute elements, and those that take a constant.
#include "platform/cpu/aarch64/lanes.h"

namespace isovp::aarch64 {
namespace {

unsigned lane_count(const Op& o) { return o.t != 0 ? 1 : (8U << o.q) >> o.z; }

/// `pick` gives the element of the result in that lane.
template <class Pick>
void gather(CortexA72& c, const Op& o, Pick pick) {
    std::array<std::uint64_t, 2> result{};
    for (unsigned i = 0; i < lane_count(o); ++i) set_element(result.data(), i, o.z, pick(i));
    c.set_v(o.d, result[0], result[1]);
}

/// `place` gives a lane of the two registers, of which the second continues the first.
template <class Place>
arm::Semantics permutation(Place place) {
    return rare([place](CortexA72& c, const Op& o) {
        const unsigned count = lane_count(o);
        gather(c, o, [&](unsigned i) {
            const unsigned lane = place(i, count, o.k);
            return element(c.v(lane < count ? o.n : o.m), lane & (count - 1), o.z);
        });
    });
}

/// The table has k + 1 registers. With `s`, a lane whose index lies beyond them is kept.
void look_up(CortexA72& c, const Op& o) {
    gather(c, o, [&](unsigned i) {
        const unsigned index = element(c.v(o.m), i, 0);
        if (index / 16 <= o.k) return element(c.v((o.n + index / 16) % 32), index % 16, 0);
        return o.s != 0 ? element(c.v(o.d), i, 0) : 0;
    });
}

/// The lowest set bit of the immediate gives the size, and those above it the index.
bool indexed(Op& op) {
    if (op.imm % 16 == 0) return false;
    op.z = __builtin_ctz(op.imm);
    op.c = op.imm >> (op.z + 1);
    op.k >>= op.z;
    return true;
}

/// The manual's AdvSIMDExpandImm. `u` arrives as the bit op, and `c` as cmode.
bool vector_constant(Op& op) {
    const auto repeat = [&](std::uint64_t value, unsigned size) {
        op.z = size;
        op.imm = value * (~std::uint64_t{0} / low_bits(8U << size));
    };
    const std::uint64_t byte = op.imm;
    if (op.c < 8) {
        repeat(byte << 8 * (op.c / 2), 2);
    } else if (op.c < 12) {
        repeat(byte << 8 * (op.c / 2 % 2), 1);
    } else if (op.c < 14) {
        repeat(((byte + 1) << 8 * (op.c - 11)) - 1, 2);
    } else if (op.c == 15) {
        repeat(arm::FloatingPoint::expand_immediate(byte, 32U << op.u), 2 + op.u);
    } else if (op.u == 0) {
        repeat(byte, 0);
    } else {
        std::uint64_t mask = 0;
        for (unsigned i = 0; i < 8; ++i) mask |= (byte >> i & 1) * 0xff << 8 * i;
        repeat(mask, 3);
    }
    if (op.u != 0 && op.c < 14) op.imm = ~op.imm;
    return op.c != 15 || op.u == 0 || op.q != 0;
}

template <unsigned part>
bool permuting(Op& op) {
    op.k = part;
    return sized_as<any_size>(op);
}

/// `k` becomes what flips the index of a lane within its container.
template <unsigned container_size>
bool reversing(Op& op) {
    if (op.z >= container_size) return false;
    op.k = (1U << (container_size - op.z)) - 1;
    return true;
}

}  // namespace

std::vector<Encoding> vector_move_encodings() {
    using C = CortexA72;
    using N = unsigned;
    constexpr K alu = K::vector;
    // clang-format off
    const arm::Semantics uzp = permutation([](N i, N /*count*/, N part) { return 2 * i + part; });
    const arm::Semantics trn = permutation([](N i, N count, N part) { return i % 2 * count + i / 2 * 2 + part; });
    const arm::Semantics zip = permutation([](N i, N count, N part) { return i % 2 * count + i / 2 + part * count / 2; });
    const arm::Semantics rev = permutation([](N i, N /*count*/, N flip) { return i ^ flip; });
    const arm::Semantics tbl = rare([](C& c, const Op& o) { look_up(c, o); });
    const arm::Semantics orr = rare([](C& c, const Op& o) { c.set_v(o.d, c.v(o.d)[0] | o.imm, o.q * (c.v(o.d)[1] | o.imm)); });
    const arm::Semantics bic = rare([](C& c, const Op& o) { c.set_v(o.d, c.v(o.d)[0] & o.imm, o.q * (c.v(o.d)[1] & o.imm)); });
    const arm::Prepare constant = [](Op& op) { op.u = bits(op.word, 29, 29); op.c = bits(op.word, 15, 12); return vector_constant(op); };

    return {
        {"0q001111 00000iii 0--101 iiiii ddddd", {"orr +vd, $i", alu, orr}, constant},
        {"0q001111 00000iii 10-101 iiiii ddddd", {"orr +vd, $i", alu, orr}, constant},
        {"0q101111 00000iii 0--101 iiiii ddddd", {"and +vd, $i", alu, bic}, constant},
        {"0q101111 00000iii 10-101 iiiii ddddd", {"and +vd, $i", alu, bic}, constant},
        {"0q-01111 00000iii ----01 iiiii ddddd", {"movi =vd, $i", alu, fast([](C& c, const Op& o) { c.set_v(o.d, o.imm, o.q * o.imm); })}, constant},

        {"0q0t1110 000iiiii 000001 nnnnn ddddd", {"dup =vd, %en", alu, rare([](C& c, const Op& o) { gather(c, o, [&](N /*i*/) { return element(c.v(o.n), o.c, o.z); }); })}, [](Op& op) { return indexed(op) && sized_as<any_size, any_size>(op); }},
        {"0q001110 000iiiii 000011 nnnnn ddddd", {"dup =vd, %gn", alu, rare([](C& c, const Op& o) { gather(c, o, [&](N /*i*/) { return c.r[o.n]; }); })}, [](Op& op) { return indexed(op) && sized_as<any_size>(op); }},
        {"0q001110 000iiiii 001011 nnnnn ddddd", {"smov =rd, %en", alu, rare([](C& c, const Op& o) { c.r[o.d] = sign_extend(element(c.v(o.n), o.c, o.z), 8U << o.z) & low_bits(32U << o.q); })}, [](Op& op) { return indexed(op) && op.z < 2 + op.q; }},
        {"0q001110 000iiiii 001111 nnnnn ddddd", {"umov =rd, %en", alu, fast([](C& c, const Op& o) { c.r[o.d] = element(c.v(o.n), o.c, o.z); })}, [](Op& op) { return indexed(op) && (op.z == 3) == (op.q != 0); }},
        {"01001110 000iiiii 000111 nnnnn ddddd", {"ins +ed, %gn", alu, fast([](C& c, const Op& o) { set_element(c.v(o.d), o.c, o.z, c.r[o.n]); })}, indexed},
        {"01101110 000iiiii 0kkkk1 nnnnn ddddd", {"ins +ed, %En", alu, fast([](C& c, const Op& o) { set_element(c.v(o.d), o.c, o.z, element(c.v(o.n), o.k, o.z)); })}, indexed},

        {"0q001110 zz0mmmmm 000110 nnnnn ddddd", {"uzp1 =vd, %vn, %vm", alu, uzp}, permuting<0>},
        {"0q001110 zz0mmmmm 001010 nnnnn ddddd", {"trn1 =vd, %vn, %vm", alu, trn}, permuting<0>},
        {"0q001110 zz0mmmmm 001110 nnnnn ddddd", {"zip1 =vd, %vn, %vm", alu, zip}, permuting<0>},
        {"0q001110 zz0mmmmm 010110 nnnnn ddddd", {"uzp2 =vd, %vn, %vm", alu, uzp}, permuting<1>},
        {"0q001110 zz0mmmmm 011010 nnnnn ddddd", {"trn2 =vd, %vn, %vm", alu, trn}, permuting<1>},
        {"0q001110 zz0mmmmm 011110 nnnnn ddddd", {"zip2 =vd, %vn, %vm", alu, zip}, permuting<1>},
        {"0q101110 000mmmmm 0kkkk0 nnnnn ddddd", {"ext =vd, %vn, %vm, $k", alu, permutation([](N i, N /*count*/, N first) { return i + first; })}, [](Op& op) { return op.k < lane_count(op); }},
        {"0q001110 000mmmmm 0kk000 nnnnn ddddd", {"tbl =vd, $T, %vm", alu, tbl}},
        {"0q001110 000mmmmm 0kks00 nnnnn ddddd", {"tbx +vd, $T, %vm", alu, tbl}},
        {"0q001110 zz100000 000010 nnnnn ddddd", {"rev64 =vd, %vn", alu, rev}, reversing<3>},
        {"0q101110 zz100000 000010 nnnnn ddddd", {"rev32 =vd, %vn", alu, rev}, reversing<2>},
        {"0q001110 zz100000 000110 nnnnn ddddd", {"rev16 =vd, %vn", alu, rev}, reversing<1>},
    };
    // clang-format on
}

}  // namespace isovp::aarch64
