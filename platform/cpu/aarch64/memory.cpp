// The A64 instructions that load and store. Each register takes 2^z bytes, and `Op::accesses` counts the
// registers.
#include "platform/cpu/aarch64/instructions.h"

namespace isovp::aarch64 {
namespace {

inline void write_back(CortexA72& c, const Op& o) {
    if (o.t != offset_only) c.r[o.n] += o.imm + c.r[o.m];
}

inline std::uint64_t read(CortexA72& c, const Op& o, std::uint64_t address, unsigned size) {
    if (size >= 3) return c.load<std::uint64_t>(o, address);
    if (size == 2) return c.load<std::uint32_t>(o, address);
    return size == 1 ? c.load<std::uint16_t>(o, address) : c.load<std::uint8_t>(o, address);
}

inline void write(CortexA72& c, const Op& o, std::uint64_t address, unsigned size, std::uint64_t value) {
    if (size >= 3) return c.store(o, address, value);
    if (size == 2) return c.store<std::uint32_t>(o, address, value);
    if (size == 1) return c.store<std::uint16_t>(o, address, value);
    c.store<std::uint8_t>(o, address, value);
}

template <unsigned count, bool is_signed>
arm::Semantics load_general() {
    return fast_access([](CortexA72& c, const Op& o) {
        const auto value_at = [&](std::uint64_t address) {
            const std::uint64_t value = read(c, o, address, o.z);
            return is_signed ? sign_extend(value, 8U << o.z) & low_bits(32U << o.q) : value;
        };
        const std::uint64_t address = address_of(c, o);
        const std::uint64_t first = value_at(address);
        if (count == 2) c.r[sink] = value_at(address + (1U << o.z));
        write_back(c, o);
        if (count == 2) c.r[o.a] = c.r[sink];
        c.r[o.d] = first;
    });
}

template <unsigned count>
arm::Semantics store_general() {
    return fast_access([](CortexA72& c, const Op& o) {
        const std::uint64_t address = address_of(c, o);
        write(c, o, address, o.z, c.r[o.d]);
        if (count == 2) write(c, o, address + (1U << o.z), o.z, c.r[o.a]);
        write_back(c, o);
    });
}

void load_vectors(CortexA72& c, const Op& o) {
    std::array<std::uint64_t, 4> halves{};
    for (unsigned i = 0; i < o.accesses; ++i) {
        const std::uint64_t address = address_of(c, o) + (i << o.z);
        halves[2 * i] = read(c, o, address, o.z);
        if (o.z == 4) halves[2 * i + 1] = c.load<std::uint64_t>(o, address + 8);
    }
    c.set_v(o.d, halves[0], halves[1]);
    if (o.accesses == 2) c.set_v(o.a, halves[2], halves[3]);
    write_back(c, o);
}

void store_vectors(CortexA72& c, const Op& o) {
    for (unsigned i = 0; i < o.accesses; ++i) {
        const std::uint64_t address = address_of(c, o) + (i << o.z);
        const std::uint64_t* halves = c.v(i == 0 ? o.d : o.a);
        write(c, o, address, o.z, halves[0]);
        if (o.z == 4) c.store(o, address + 8, halves[1]);
    }
    write_back(c, o);
}

void load_structures(CortexA72& c, const Op& o) {
    std::array<std::array<std::uint64_t, 2>, 4> loaded{};
    const unsigned traits = o.operation->traits;
    for (unsigned i = 0; (traits & one_lane) != 0 && i < o.k; ++i)
        loaded[i] = {c.v((o.d + i) % 32)[0], c.v((o.d + i) % 32)[1]};
    std::uint64_t address = c.r[o.n];
    for_each_element(o, [&](unsigned index, unsigned lane) {
        const std::uint64_t value = read(c, o, std::exchange(address, address + (1U << o.z)), o.z);
        const unsigned last = (traits & repeats) != 0 ? ((8U << o.q) >> o.z) - 1 : lane;
        for (unsigned i = lane; i <= last; ++i) set_element(loaded[(index - o.d) % 32].data(), i, o.z, value);
    });
    for (unsigned i = 0; i < o.k; ++i) c.set_v((o.d + i) % 32, loaded[i][0], loaded[i][1]);
    write_back(c, o);
}

void store_structures(CortexA72& c, const Op& o) {
    std::uint64_t address = c.r[o.n];
    for_each_element(o, [&](unsigned index, unsigned lane) {
        write(c, o, std::exchange(address, address + (1U << o.z)), o.z, element(c.v(index), lane, o.z));
    });
    write_back(c, o);
}

std::uint64_t exclusive_address(const CortexA72& c, const Op& o) {
    constexpr unsigned alignment_fault = 0x21;
    if (c.r[o.n] % (o.accesses << o.z) == 0) return c.r[o.n];
    throw arm::Trap{&o,       TrapEvent::Kind::misaligned_access,       "misaligned access",
                    c.r[o.n], syndrome_of(data_abort, alignment_fault), o.kind == K::store};
}

void load_exclusive(CortexA72& c, const Op& o) {
    const std::uint64_t address = exclusive_address(c, o);
    const std::uint64_t first = read(c, o, address, o.z);
    if (o.accesses == 2) c.r[o.a] = read(c, o, address + (1U << o.z), o.z);
    c.r[o.d] = first;
    c.exclusive = address;
}

/// The field `c` has the register for the status.
void store_exclusive(CortexA72& c, const Op& o) {
    const std::uint64_t address = exclusive_address(c, o);
    const bool holds = std::exchange(c.exclusive, std::nullopt) == address;
    for (unsigned i = 0; holds && i < o.accesses; ++i)
        write(c, o, address + (i << o.z), o.z, c.r[i == 0 ? o.d : o.a]);
    c.r[o.c] = holds ? 0 : 1;
}

// The forms of the encodings.

bool is_vector(const Op& op) { return bits(op.word, 26, 26) != 0; }

/// A base that is written back must not also be transferred.
bool is_predictable(const Op& op) {
    return op.t == offset_only || is_vector(op) || op.n == 31 || (op.n != op.d && op.n != op.a);
}

/// All loads and stores of one register have their offset in the same forms.
bool one_register(Op& op) {
    op.accesses = 1;
    op.z = bits(op.word, 31, 30) + (is_vector(op) ? 4 * bits(op.word, 23, 23) : 0);
    op.q = bits(op.word, 23, 22) == 2 || op.z == 3 ? 1 : 0;
    const unsigned form = bits(op.word, 11, 10);
    if (bits(op.word, 24, 24) != 0) {
        op.imm = bits(op.word, 21, 10) << op.z;
    } else if (bits(op.word, 21, 21) == 0) {
        op.imm = sign_extend(bits(op.word, 20, 12), 9);
        op.t = form == 1 ? post_indexed : form == 3 ? pre_indexed : offset_only;
        if (form == 2 && is_vector(op)) return false;
    } else {
        op.m = bits(op.word, 20, 16);
        op.u = bits(op.word, 15, 13);
        op.k = bits(op.word, 12, 12) * op.z;
        if (form != 2 || (op.u & 2) == 0) return false;
    }
    return op.z <= 4 && is_predictable(op);
}

bool two_registers(Op& op) {
    const unsigned size = bits(op.word, 31, 30);
    const unsigned form = bits(op.word, 24, 23);
    op.accesses = 2;
    op.z = 2 + (is_vector(op) ? size : size / 2);
    op.q = size != 0 ? 1 : 0;
    op.imm = static_cast<std::uint64_t>(sign_extend(op.imm, 7)) << op.z;
    op.t = form == 1 ? post_indexed : form == 3 ? pre_indexed : offset_only;
    return size != 3 && is_predictable(op) && (op.kind == K::store || op.d != op.a) &&
           (size != 1 || is_vector(op) || form != 0);
}

bool literal(Op& op) {
    const unsigned size = bits(op.word, 31, 30);
    op.accesses = 1;
    op.z = 2 + (is_vector(op) ? size : size % 2);
    op.q = size != 0 ? 1 : 0;
    op.imm = op.pc + 4 * sign_extend(op.imm, 19);
    return size != 3;
}

template <unsigned count>
bool base_only(Op& op) {
    op.accesses = count;
    op.z = bits(op.word, 31, 30);
    op.q = op.z == 3 ? 1 : 0;
    return true;
}

/// `k` registers hold structures of `s` members. Register 31 as the step stands for the size of them all.
bool structures(Op& op, unsigned bytes) {
    op.accesses = op.k;
    op.t = bits(op.word, 23, 23) != 0 ? post_indexed : offset_only;
    if (op.t == offset_only && op.m != 0) return false;
    if (op.t == post_indexed && op.m == 31) op.imm = bytes;
    if (op.t == offset_only || op.m == 31) op.m = zero;
    return true;
}

bool whole_registers(Op& op) {
    constexpr std::array<std::uint8_t, 16> registers = {4, 0, 4, 0, 3, 0, 3, 1, 2, 0, 2};
    const unsigned code = bits(op.word, 15, 12);
    op.k = registers[code];
    op.s = code % 4 == 0 ? op.k : 1;
    if (op.s == 1) op.z = 3;  // without interleaving, the size of the elements makes no difference
    return op.k != 0 && (op.s == 1 || op.z != 3 || op.q != 0) && structures(op, op.k * 8 << op.q);
}

bool one_structure(Op& op) {
    const unsigned scale = bits(op.word, 15, 14);
    const unsigned position = op.q << 3 | bits(op.word, 12, 10);
    op.k = op.s = (bits(op.word, 13, 13) << 1 | bits(op.word, 21, 21)) + 1;
    if (scale == 3) return op.kind != K::store && bits(op.word, 12, 12) == 0 && structures(op, op.k << op.z);
    op.z = scale == 2 && position % 8 == 1 ? 3 : scale;
    op.c = position >> op.z;
    return (op.z == 3 || position % (1U << op.z) == 0) && structures(op, op.k << op.z);
}

template <arm::MarkCode code>
bool mark(Op& op) {
    op.t = static_cast<std::uint8_t>(code);
    return true;
}

}  // namespace

std::vector<Encoding> memory_encodings() {
    using C = CortexA72;
    using Mark = arm::MarkCode;
    // clang-format off
    const arm::Semantics ldr = load_general<1, false>();
    const arm::Semantics ldrs = load_general<1, true>();
    const arm::Semantics str = store_general<1>();
    const arm::Semantics ldrv = fast_access([](C& c, const Op& o) { load_vectors(c, o); });
    const arm::Semantics strv = fast_access([](C& c, const Op& o) { store_vectors(c, o); });
    const arm::Semantics ldn = rare([](C& c, const Op& o) { load_structures(c, o); });
    const arm::Semantics stn = rare([](C& c, const Op& o) { store_structures(c, o); });
    const arm::Semantics ldxr = rare([](C& c, const Op& o) { load_exclusive(c, o); });
    const arm::Semantics stxr = rare([](C& c, const Op& o) { store_exclusive(c, o); });
    const arm::Semantics hint = rare([](C& c, const Op& o) { c.give_hint(o, static_cast<Mark>(o.t), c.r[o.n]); });
    const Operation prfm{"prfm", K::integer, rare([](C& /*c*/, const Op& /*o*/) {})};
    const Operation atomic{"(atomic of Armv8.1)", K::system, rare([](C& c, const Op& o) { c.lacks(o, "the atomics of Armv8.1"); }), ends_block};

    return {
        // The marks of <isovp.h> are prefetches of kinds that the architecture leaves unallocated.
        {"11111001 10 000000000000 nnnnn 01110", {"prfm #14, [%pn]", K::integer, hint, is_mark}, mark<Mark::region_begin>},
        {"11111001 10 000000000000 nnnnn 01111", {"prfm #15, [%pn]", K::integer, hint, is_mark}, mark<Mark::region_end>},
        {"11111001 10 000000000000 nnnnn 10110", {"prfm #22, [%pn]", K::integer, hint, is_mark}, mark<Mark::public_register>},
        {"11111000 101 mmmmm 011010 nnnnn 01110", {"prfm #14, [%pn, %xm]", K::integer, hint, is_mark}, mark<Mark::secret>},
        {"11111000 101 mmmmm 011010 nnnnn 01111", {"prfm #15, [%pn, %xm]", K::integer, hint, is_mark}, mark<Mark::public_memory>},
        {"--111000 --1 ----- ----00 ----- -----", atomic},
        {"1111100- 10 ------------ ----- -----", prfm},
        {"11011000 ------------------- -----", prfm},

        {"0011100- 00 ------------ nnnnn ddddd", {"strb <rd, $M", K::store, str}, one_register},
        {"0111100- 00 ------------ nnnnn ddddd", {"strh <rd, $M", K::store, str}, one_register},
        {"1-11100- 00 ------------ nnnnn ddddd", {"str <rd, $M", K::store, str}, one_register},
        {"0011100- 01 ------------ nnnnn ddddd", {"ldrb >rd, $M", K::narrow_load, ldr}, one_register},
        {"0111100- 01 ------------ nnnnn ddddd", {"ldrh >rd, $M", K::narrow_load, ldr}, one_register},
        {"1-11100- 01 ------------ nnnnn ddddd", {"ldr >rd, $M", K::load, ldr}, one_register},
        {"0011100- 1- ------------ nnnnn ddddd", {"ldrsb >rd, $M", K::narrow_load, ldrs, signed_load}, one_register},
        {"0111100- 1- ------------ nnnnn ddddd", {"ldrsh >rd, $M", K::narrow_load, ldrs, signed_load}, one_register},
        {"1011100- 10 ------------ nnnnn ddddd", {"ldrsw >rd, $M", K::load, ldrs, signed_load}, one_register},
        {"--11110- -0 ------------ nnnnn ddddd", {"str <fd, $M", K::store, strv}, one_register},
        {"--11110- -1 ------------ nnnnn ddddd", {"ldr >fd, $M", K::load, ldrv}, one_register},
        {"0-011000 iiiiiiiiiiiiiiiiiii ddddd", {"ldr >rd, $M", K::load, ldr}, literal},
        {"10011000 iiiiiiiiiiiiiiiiiii ddddd", {"ldrsw >rd, $M", K::load, ldrs, signed_load}, literal},
        {"--011100 iiiiiiiiiiiiiiiiiii ddddd", {"ldr >fd, $M", K::load, ldrv}, literal},
        {"-010100- -0 iiiiiii aaaaa nnnnn ddddd", {"stp <rd, <ra, $M", K::store, store_general<2>()}, two_registers},
        {"-010100- -1 iiiiiii aaaaa nnnnn ddddd", {"ldp >rd, >ra, $M", K::load, load_general<2, false>()}, two_registers},
        {"0110100- -1 iiiiiii aaaaa nnnnn ddddd", {"ldpsw >rd, >ra, $M", K::load, load_general<2, true>(), signed_load}, two_registers},
        {"--10110- -0 iiiiiii aaaaa nnnnn ddddd", {"stp <fd, <fa, $M", K::store, strv}, two_registers},
        {"--10110- -1 iiiiiii aaaaa nnnnn ddddd", {"ldp >fd, >fa, $M", K::load, ldrv}, two_registers},

        {"--001000 000 ccccc -11111 nnnnn ddddd", {"stxr =wc, <rd, $M", K::store, stxr}, base_only<1>},
        {"1-001000 001 ccccc -aaaaa nnnnn ddddd", {"stxp =wc, <rd, <ra, $M", K::store, stxr}, base_only<2>},
        {"--001000 010 11111 -11111 nnnnn ddddd", {"ldxr >rd, $M", K::load, ldxr}, base_only<1>},
        {"1-001000 011 11111 -aaaaa nnnnn ddddd", {"ldxp >rd, >ra, $M", K::load, ldxr}, base_only<2>},
        {"--001000 100 11111 111111 nnnnn ddddd", {"stlr <rd, $M", K::store, str}, base_only<1>},
        {"--001000 110 11111 111111 nnnnn ddddd", {"ldar >rd, $M", K::load, ldr}, base_only<1>},
        {"--001000 --1 ----- -11111 ----- -----", atomic},

        {"0q001100 -00 mmmmm ----zz nnnnn ddddd", {"st$L, $M", K::store, stn}, whole_registers},
        {"0q001100 -10 mmmmm ----zz nnnnn ddddd", {"ld$L, $M", K::load, ldn}, whole_registers},
        {"0q001101 -1- mmmmm 11--zz nnnnn ddddd", {"ld$L, $M", K::load, ldn, repeats}, one_structure},
        {"0q001101 -0- mmmmm ----zz nnnnn ddddd", {"st$L, $M", K::store, stn, one_lane}, one_structure},
        {"0q001101 -1- mmmmm ----zz nnnnn ddddd", {"ld$L, $M", K::load, ldn, one_lane}, one_structure},
    };
    // clang-format on
}

}  // namespace isovp::aarch64
