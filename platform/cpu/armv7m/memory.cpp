// The Thumb instructions that load and store, those of the FPU among them.
#include "platform/cpu/arm/bits.h"
#include "platform/cpu/armv7m/execution.h"

namespace isovp::cpu::armv7m {
namespace transfers {
namespace {

// ---- Meanings.

/// The manual's MemU, which may be unaligned, and its MemA.
constexpr AccessForm mem_u(unsigned size, bool is_signed = false) {
    return {size, is_signed, Misaligned::is_slower};
}
constexpr AccessForm mem_a(unsigned size) { return {size, false, Misaligned::traps}; }

std::int32_t offset(const Execution& e) { return e.add ? e.imm32 : -e.imm32; }

/// Also checks the stack, and the rights of an unprivileged access.
Value begin_access(Execution& e) {
    Recorder& r = e.act();
    if (e.wback) e.check_stack(e.n, offset(e));
    const Value base = e.n == program_counter ? e.constant(e.aligned_pc()) : e.get(e.n);
    const Value address = e.index ? base + (e.get(e.m) << e.shift_n) + e.constant(offset(e)) : base;
    if (e.unprivileged) {
        r.call_if(1, address, [&core = e.core, write = e.stores()](std::uint64_t at) {
            core.check_unprivileged(at, write);
        });
    }
    return address;
}

void write_back(Execution& e) {
    if (e.wback) e.step(e.n, offset(e));
}

void load(Execution& e, const AccessForm& form) {
    const Value address = begin_access(e);
    const Value data = e.act().load(address, form);
    write_back(e);
    if (e.t == program_counter) return e.bx_write_pc(data);
    e.set(e.t, data);
}

void store(Execution& e, const AccessForm& form) {
    const Value address = begin_access(e);
    e.act().store(address, e.get(e.t), form);
    write_back(e);
}

void ldr(Execution& e) { load(e, mem_u(4)); }
void ldrh(Execution& e) { load(e, mem_u(2)); }
void ldrb(Execution& e) { load(e, mem_u(1)); }
void ldrsh(Execution& e) { load(e, mem_u(2, /*is_signed=*/true)); }
void ldrsb(Execution& e) { load(e, mem_u(1, /*is_signed=*/true)); }
void str(Execution& e) { store(e, mem_u(4)); }
void strh(Execution& e) { store(e, mem_u(2)); }
void strb(Execution& e) { store(e, mem_u(1)); }
void vldr(Execution& e) { load(e, mem_a(4)); }
void vstr(Execution& e) { store(e, mem_a(4)); }

// A fault restarts an instruction that loads several registers, so only its base must keep its value until
// the end.
void ldrd(Execution& e) {
    const Value address = begin_access(e);
    const Value first = e.act().load(address, mem_a(4));
    if (e.t != e.n) e.set(e.t, first);
    e.set(e.t2, e.act().load(address + 4, mem_a(4)));
    if (e.t == e.n) e.set(e.t, first);
    write_back(e);
}

void strd(Execution& e) {
    const Value address = begin_access(e);
    e.act().store(address, e.get(e.t), mem_a(4));
    e.act().store(address + 4, e.get(e.t2), mem_a(4));
    write_back(e);
}

void ldm(Execution& e) {
    Value address = begin_access(e);
    Value base, target;
    for (std::uint64_t rest = e.registers; rest != 0; rest &= rest - 1, address = address + 4) {
        const Cell i = __builtin_ctzll(rest);
        const Value data = e.act().load(address, mem_a(4));
        if (i == e.n) {
            base = data;
        } else if (i == program_counter) {
            target = data;
        } else {
            e.set(i, data);
        }
    }
    if (e.lists(e.n)) e.set(e.n, base);
    write_back(e);
    if (e.lists(program_counter)) e.bx_write_pc(target);
}

void stm(Execution& e) {
    Value address = begin_access(e);
    for (std::uint64_t rest = e.registers; rest != 0; rest &= rest - 1, address = address + 4)
        e.act().store(address, e.get(__builtin_ctzll(rest)), mem_a(4));
    write_back(e);
}

// The monitor holds no address.
template <unsigned size>
void ldrex(Execution& e) {
    load(e, mem_a(size));
    e.set(monitor_open, e.constant(1));
}

template <unsigned size>
void strex(Execution& e) {
    const Value address = begin_access(e);
    Recorder& r = e.act();
    r.call_if((address & (size - 1)) != 0, address,
              [&core = e.core](std::uint64_t at) { core.raise_unaligned(at); });
    const Value passes = e.get(monitor_open);
    e.set(e.d, select(passes, e.get(e.d), 1));
    r.skip_unless(passes);
    r.store(address, e.get(e.t), mem_a(size));
    e.set(e.d, e.constant(0));
    e.set(monitor_open, e.constant(0));
}

template <unsigned size>
void table_branch(Execution& e) {
    const Value halfwords = e.act().load(e.get(e.n) + (e.get(e.m) << e.shift_n), mem_u(size));
    e.act().jump(e.get(program_counter) + (halfwords << 1), Transfer::indirect_jump);
}

/// This core ignores it, but one with a cache would show its address.
void preload(Execution& e) {
    const Value address = begin_access(e);
    e.act().expose(address, Exposure::address);
}

/// Tells the simulator a code of <isovp.h>, and the value of register n.
template <std::int32_t code>
void hint(Execution& e) {
    e.act().call({{e.n}, {}}, [&core = e.core, n = e.n] { core.environment().hint(code, core.cell(n)); });
}

void begin_region(Execution& e) { hint<1>(e); }
void end_region(Execution& e) { hint<2>(e); }
void declassify(Execution& e) { e.act().mark(Mark::public_register, e.n); }
void mark_secret(Execution& e) { e.act().mark(Mark::secret_memory, e.n, e.m); }
void mark_public(Execution& e) { e.act().mark(Mark::public_memory, e.n, e.m); }

// ---- Formats.

/// The immediate counts units of that many bytes. A base other than `absent` is one that the encoding
/// implies.
template <unsigned unit, Cell base = absent>
bool decode_narrow(Fields& f, const MarkedBits& bits) {
    if (base != absent) f.n = base;
    f.accesses = 1;
    f.imm32 = unit * bits['i'];
    return true;
}

/// Where the base is the PC, there is only a load with an offset.
bool decode_indexing(Fields& f, bool index, bool add, bool wback) {
    f.index = index;
    f.add = add;
    f.wback = wback;
    return f.n == program_counter ? index && !wback && !f.stores() : index || wback;
}

/// The low 12 bits have four forms, which all 32-bit loads and stores of one register share.
bool decode_wide_offset(Fields& f, const MarkedBits& bits) {
    const std::uint32_t field = f.word & 0xfff;
    const auto bit = [field](unsigned position) { return (field >> position & 1) != 0; };
    if (bits.flag('U') || f.n == program_counter) {
        f.imm32 = field;
        return decode_indexing(f, true, bits.flag('U'), false);
    }
    if (bit(11)) {
        f.imm32 = field & 0xff;
        f.unprivileged = field >> 8 == 0b1110;
        return decode_indexing(f, bit(10), bit(9), bit(8)) && !(f.wback && f.n == f.t);
    }
    f.shift_n = field >> 4;
    f.m = field & 15;
    return f.shift_n < 4 && f.m != sp && f.m != program_counter;
}

bool decode_wide_word(Fields& f, const MarkedBits& bits) {
    f.accesses = 1;
    return !(f.t == program_counter && f.stores()) && decode_wide_offset(f, bits);
}

bool decode_wide_part(Fields& f, const MarkedBits& bits) {
    return f.t != sp && f.t != program_counter && decode_wide_word(f, bits);
}

bool decode_preload(Fields& f, const MarkedBits& bits) {
    return decode_wide_offset(f, bits) && !f.wback && !f.unprivileged;
}

bool decode_mark(Fields& f, const MarkedBits& bits) {
    return f.n != program_counter && decode_preload(f, bits);
}

bool is_data_register(Cell number) { return number != sp && number != program_counter; }

bool decode_dual(Fields& f, const MarkedBits& bits) {
    f.accesses = 2;
    f.imm32 = 4 * bits['i'];
    return is_data_register(f.t) && is_data_register(f.t2) && (f.stores() || f.t != f.t2) &&
           decode_indexing(f, bits.flag('P'), bits.flag('U'), bits.flag('W')) &&
           !(f.wback && (f.n == f.t || f.n == f.t2));
}

/// A list that increments after each access is post-indexed, and one that decrements before is pre-indexed.
bool decode_list(Fields& f, std::uint64_t registers, bool increments, bool wback) {
    f.registers = registers;
    f.accesses = __builtin_popcountll(registers);
    f.imm32 = 4 * f.accesses;
    f.add = increments;
    f.index = !increments;
    f.wback = wback;
    return registers != 0 && f.n != program_counter;
}

bool decode_narrow_list(Fields& f, const MarkedBits& bits) {
    return decode_list(f, bits['r'], true, f.stores() || (bits['r'] >> f.n & 1) == 0);
}

/// M adds the link register to a push, and P the PC to a pop.
bool decode_stack_list(Fields& f, const MarkedBits& bits) {
    f.n = sp;
    return decode_list(f, bits['P'] << program_counter | bits['M'] << lr | bits['r'], !f.stores(), true);
}

template <bool increments>
bool decode_wide_list(Fields& f, const MarkedBits& bits) {
    const std::uint32_t registers = bits['P'] << program_counter | bits['M'] << lr | bits['r'];
    return decode_list(f, registers, increments, bits.flag('W')) && f.accesses > 1 &&
           !(f.wback && f.lists(f.n));
}

bool decode_exclusive(Fields& f, const MarkedBits& bits) {
    f.accesses = 1;
    f.imm32 = 4 * bits['i'];
    return is_data_register(f.d) && is_data_register(f.t) && f.n != program_counter && f.d != f.n &&
           f.d != f.t;
}

template <unsigned shift>
bool decode_jump_table(Fields& f, const MarkedBits& /*bits*/) {
    f.accesses = 1;
    f.shift_n = shift;
    return is_data_register(f.m);
}

/// The number of the first single register. Z is set for double registers, of which there are only 16.
std::optional<Cell> first_single(Fields& f, const MarkedBits& bits) {
    f.uses_fpu = true;
    if (bits.flag('Z') && bits.flag('D')) return std::nullopt;
    return s0 + 2 * bits['V'] + bits['D'];
}

template <unsigned singles>
bool decode_fp_offset(Fields& f, const MarkedBits& bits) {
    const std::optional<Cell> first = first_single(f, bits);
    if (!first) return false;
    f.t = *first;
    if (singles == 2) f.t2 = *first + 1;
    f.accesses = singles;
    f.imm32 = 4 * bits['i'];
    return decode_indexing(f, true, bits.flag('U'), false);
}

template <bool increments>
bool decode_fp_list(Fields& f, const MarkedBits& bits) {
    const std::optional<Cell> first = first_single(f, bits);
    const unsigned count = bits['i'];
    return first && *first + count <= fpscr && !(bits.flag('Z') && count % 2 != 0) &&
           decode_list(f, arm::low_bits(count) << *first, increments, !increments || bits.flag('W'));
}

constexpr std::string_view single = "<Rd>, <Rt>, <Rt2>, <address>";
constexpr std::string_view multiple = "<Rn><!>, <registers>";

constexpr Format by_bytes{single, decode_narrow<1>};
constexpr Format by_halves{single, decode_narrow<2>};
constexpr Format by_words{single, decode_narrow<4>};
constexpr Format by_register = by_bytes;
constexpr Format on_stack{single, decode_narrow<4, sp>};
constexpr Format literal{single, decode_narrow<4, program_counter>};
constexpr Format wide_word{single, decode_wide_word};
constexpr Format wide_part{single, decode_wide_part};
constexpr Format hinted{single, decode_preload};
constexpr Format marking{single, decode_mark};
constexpr Format dual{single, decode_dual};
constexpr Format exclusive{single, decode_exclusive};
constexpr Format byte_table{single, decode_jump_table<0>};
constexpr Format half_table{single, decode_jump_table<1>};
constexpr Format narrow_list{multiple, decode_narrow_list};
constexpr Format stack_list{"<registers>", decode_stack_list};
constexpr Format list_after{multiple, decode_wide_list<true>};
constexpr Format list_before{multiple, decode_wide_list<false>};
constexpr Format one_single{single, decode_fp_offset<1>};
constexpr Format two_singles{single, decode_fp_offset<2>};
constexpr Format fp_after{multiple, decode_fp_list<true>};
constexpr Format fp_before{multiple, decode_fp_list<false>};

}  // namespace
}  // namespace transfers

std::vector<Encoding> memory_encodings() {
    using namespace transfers;
    using K = InstructionClass;
    // clang-format off
    return {
        {"ldr",    "01001 ttt iiiiiiii",   literal,     K::load,        ldr},
        {"str",    "0101 000 mmm nnn ttt", by_register, K::store,       str},
        {"strh",   "0101 001 mmm nnn ttt", by_register, K::store,       strh},
        {"strb",   "0101 010 mmm nnn ttt", by_register, K::store,       strb},
        {"ldrsb",  "0101 011 mmm nnn ttt", by_register, K::narrow_load, ldrsb},
        {"ldr",    "0101 100 mmm nnn ttt", by_register, K::load,        ldr},
        {"ldrh",   "0101 101 mmm nnn ttt", by_register, K::narrow_load, ldrh},
        {"ldrb",   "0101 110 mmm nnn ttt", by_register, K::narrow_load, ldrb},
        {"ldrsh",  "0101 111 mmm nnn ttt", by_register, K::narrow_load, ldrsh},
        {"str",    "01100 iiiii nnn ttt",  by_words,    K::store,       str},
        {"ldr",    "01101 iiiii nnn ttt",  by_words,    K::load,        ldr},
        {"strb",   "01110 iiiii nnn ttt",  by_bytes,    K::store,       strb},
        {"ldrb",   "01111 iiiii nnn ttt",  by_bytes,    K::narrow_load, ldrb},
        {"strh",   "10000 iiiii nnn ttt",  by_halves,   K::store,       strh},
        {"ldrh",   "10001 iiiii nnn ttt",  by_halves,   K::narrow_load, ldrh},
        {"str",    "10010 ttt iiiiiiii",   on_stack,    K::store,       str},
        {"ldr",    "10011 ttt iiiiiiii",   on_stack,    K::load,        ldr},
        {"push",   "1011010 M rrrrrrrr",   stack_list,  K::store,       stm},
        {"pop",    "1011110 P rrrrrrrr",   stack_list,  K::load,        ldm},
        {"stm",    "11000 nnn rrrrrrrr",   narrow_list, K::store,       stm},
        {"ldm",    "11001 nnn rrrrrrrr",   narrow_list, K::load,        ldm},

        // The marks of <isovp.h> are hints to preload code, which a Cortex-M4 ignores.
        {"pli",    "11111001 0001 nnnn 1111 1100 1111 0001", marking,     K::integer,     begin_region},
        {"pli",    "11111001 0001 nnnn 1111 1100 1111 0010", marking,     K::integer,     end_region},
        {"pli",    "11111001 0001 nnnn 1111 1100 1111 0011", marking,     K::integer,     declassify},
        {"pli",    "11111001 0001 nnnn 1111 0000 0010 mmmm", marking,     K::integer,     mark_secret},
        {"pli",    "11111001 0001 nnnn 1111 0000 0011 mmmm", marking,     K::integer,     mark_public},
        {"pld",    "11111000 U0-1 nnnn 1111 iiii iiii iiii", hinted,      K::integer,     preload},
        {"pli",    "11111001 U0-1 nnnn 1111 iiii iiii iiii", hinted,      K::integer,     preload},

        {"strb",   "11111000 U000 nnnn tttt iiii iiii iiii", wide_part,   K::store,       strb},
        {"strh",   "11111000 U010 nnnn tttt iiii iiii iiii", wide_part,   K::store,       strh},
        {"str",    "11111000 U100 nnnn tttt iiii iiii iiii", wide_word,   K::store,       str},
        {"ldrb",   "11111000 U001 nnnn tttt iiii iiii iiii", wide_part,   K::narrow_load, ldrb},
        {"ldrh",   "11111000 U011 nnnn tttt iiii iiii iiii", wide_part,   K::narrow_load, ldrh},
        {"ldr",    "11111000 U101 nnnn tttt iiii iiii iiii", wide_word,   K::load,        ldr},
        {"ldrsb",  "11111001 U001 nnnn tttt iiii iiii iiii", wide_part,   K::narrow_load, ldrsb},
        {"ldrsh",  "11111001 U011 nnnn tttt iiii iiii iiii", wide_part,   K::narrow_load, ldrsh},

        {"stm",    "11101000 10W0 nnnn 0M0r rrrr rrrr rrrr", list_after,  K::store,       stm},
        {"ldm",    "11101000 10W1 nnnn PM0r rrrr rrrr rrrr", list_after,  K::load,        ldm},
        {"stmdb",  "11101001 00W0 nnnn 0M0r rrrr rrrr rrrr", list_before, K::store,       stm},
        {"ldmdb",  "11101001 00W1 nnnn PM0r rrrr rrrr rrrr", list_before, K::load,        ldm},
        {"strex",  "11101000 0100 nnnn tttt dddd iiii iiii", exclusive,   K::store,       strex<4>},
        {"ldrex",  "11101000 0101 nnnn tttt 1111 iiii iiii", exclusive,   K::load,        ldrex<4>},
        {"strexb", "11101000 1100 nnnn tttt 1111 0100 dddd", exclusive,   K::store,       strex<1>},
        {"strexh", "11101000 1100 nnnn tttt 1111 0101 dddd", exclusive,   K::store,       strex<2>},
        {"ldrexb", "11101000 1101 nnnn tttt 1111 0100 1111", exclusive,   K::narrow_load, ldrex<1>},
        {"ldrexh", "11101000 1101 nnnn tttt 1111 0101 1111", exclusive,   K::narrow_load, ldrex<2>},
        {"tbb",    "11101000 1101 nnnn 1111 0000 0000 mmmm", byte_table,  K::jump,        table_branch<1>},
        {"tbh",    "11101000 1101 nnnn 1111 0000 0001 mmmm", half_table,  K::jump,        table_branch<2>},
        {"strd",   "1110100P U1W0 nnnn tttt uuuu iiii iiii", dual,        K::store,       strd},
        {"ldrd",   "1110100P U1W1 nnnn tttt uuuu iiii iiii", dual,        K::load,        ldrd},

        {"vstr",   "11101101 UD00 nnnn VVVV 1010 iiii iiii", one_single,  K::store,       vstr},
        {"vldr",   "11101101 UD01 nnnn VVVV 1010 iiii iiii", one_single,  K::load,        vldr},
        {"vstr",   "11101101 UD00 nnnn VVVV 101Z iiii iiii", two_singles, K::store,       strd},
        {"vldr",   "11101101 UD01 nnnn VVVV 101Z iiii iiii", two_singles, K::load,        ldrd},
        {"vstm",   "11101100 1DW0 nnnn VVVV 101Z iiii iiii", fp_after,    K::store,       stm},
        {"vldm",   "11101100 1DW1 nnnn VVVV 101Z iiii iiii", fp_after,    K::load,        ldm},
        {"vstmdb", "11101101 0D10 nnnn VVVV 101Z iiii iiii", fp_before,   K::store,       stm},
        {"vldmdb", "11101101 0D11 nnnn VVVV 101Z iiii iiii", fp_before,   K::load,        ldm},
    };
    // clang-format on
}

}  // namespace isovp::cpu::armv7m
