// The A64 instructions that load and store.
#include "platform/cpu/aarch64/execution.h"

namespace isovp::cpu::aarch64 {
namespace memory {
namespace {

// ---- Formats

/// A base that is written back must not also be transferred.
bool is_predictable(const Fields& f) {
    return !f.writes_back() || f.V != 0 || f.Rn == sp ||
           (f.Rn != f.Rt && (f.registers == 1 || f.Rn != f.Rt2));
}

constexpr std::array<Indexing, 4> indexings = {Indexing::offset, Indexing::post_index, Indexing::offset,
                                               Indexing::pre_index};

/// The `opcode` of an access as from EL0, such as ldtr.
constexpr unsigned unprivileged = 2;

/// All loads and stores of one register have their offset in the same three forms.
bool decode_one_register(Fields& f) {
    static const Pattern unsigned_offset = "------- 1 -- imm12 ----------";
    static const Pattern unscaled_offset = "------- 0 -- 0 imm9 opcode=-- ----------";
    static const Pattern register_offset = "------- 0 -- 1 Rm option=-1- scaled 10 ----------";
    const unsigned scale = f.size + (f.V != 0 ? f.opc / 2 * 4 : 0);
    f.registers = 1;
    f.esize = 8U << scale;
    f.datasize = f.size == 3 || f.opc == 2 ? 64 : 32;
    if (unsigned_offset.take(f)) {
        f.imm = f.imm12 << scale;
    } else if (unscaled_offset.take(f)) {
        f.imm = arm::sign_extend(f.imm9, 9);
        f.indexing = indexings[f.opcode];
    } else if (register_offset.take(f)) {
        f.second = Source::whole_register;
        f.amount = f.scaled * scale;
    } else {
        return false;
    }
    return f.esize <= 128 && is_predictable(f) && (f.V == 0 || f.opcode != unprivileged);
}

/// For a literal and a pair, `opc` gives the size. Of general registers, 1 stands for words that are
/// extended.
bool decode_size(Fields& f) {
    f.esize = 32U << (f.V != 0 ? f.opc : f.registers == 1 ? f.opc % 2 : f.opc / 2);
    f.datasize = f.opc != 0 ? 64 : 32;
    return f.opc != 3;
}

bool decode_literal(Fields& f) {
    f.registers = 1;
    f.indexing = Indexing::literal;
    f.imm = f.pc + 4 * arm::sign_extend(f.imm19, 19);
    return decode_size(f);
}

bool decode_pair(Fields& f) {
    f.registers = 2;
    f.indexing = indexings[f.opcode];
    if (!decode_size(f)) return false;
    f.imm = arm::sign_extend(f.imm7, 7) * (f.esize / 8);
    return is_predictable(f) && (f.L == 0 || f.Rt != f.Rt2) && (f.opc != 1 || f.V != 0 || f.opcode != 0);
}

template <unsigned registers>
bool decode_base_only(Fields& f) {
    f.registers = registers;
    f.esize = 8U << f.size;
    f.datasize = std::max(f.esize, 32U);
    return true;
}

/// With `op`, the base is advanced by Rm, where 31 stands for the size of all that is transferred.
bool decode_structure_step(Fields& f, unsigned bits_of_each_register) {
    if (f.op == 0) return f.Rm == 0;
    f.indexing = Indexing::post_index;
    f.second = f.Rm == 31 ? Source::immediate : Source::whole_register;
    f.imm = f.registers * bits_of_each_register / 8;
    return true;
}

bool decode_multiple_structures(Fields& f) {
    constexpr std::array<unsigned, 16> registers = {4, 0, 4, 0, 3, 0, 3, 1, 2, 0, 2};
    f.registers = registers[f.opcode];
    f.selem = f.opcode % 4 == 0 ? f.registers : 1;
    f.esize = 8U << f.size;
    f.elements = (64U << f.Q) / f.esize;
    return f.registers != 0 && (f.selem == 1 || f.elements > 1) && decode_structure_step(f, 64U << f.Q);
}

void decode_members(Fields& f) {
    f.registers = f.selem = (arm::bits(f.word, 13, 13) << 1 | arm::bits(f.word, 21, 21)) + 1;
}

bool decode_replicated_structure(Fields& f) {
    decode_members(f);
    f.esize = 8U << f.size;
    f.elements = (64U << f.Q) / f.esize;
    return decode_structure_step(f, f.esize);
}

/// `index` arrives as the number of the lane's first byte, with bit 0 set for a doubleword.
bool decode_single_structure(Fields& f) {
    decode_members(f);
    const unsigned scale = f.opc == 2 && f.index % 8 == 1 ? 3 : f.opc;
    const bool defined = f.opc != 3 && (scale == 3 || f.index % (1U << scale) == 0);
    f.esize = 8U << scale;
    f.index >>= scale;
    return defined && decode_structure_step(f, f.esize);
}

constexpr Format one_general{"<Rt>, <address>", decode_one_register};
constexpr Format one_vector{"<Ft>, <address>", decode_one_register};
constexpr Format general_literal{"<Rt>, <label>", decode_literal};
constexpr Format vector_literal{"<Ft>, <label>", decode_literal};
constexpr Format general_pair{"<Rt>, <Rt2>, <address>", decode_pair};
constexpr Format vector_pair{"<Ft>, <Ft2>, <address>", decode_pair};
constexpr Format one_atomic{"<Rt>, <address>", decode_base_only<1>};
constexpr Format atomic_pair{"<Rt>, <Rt2>, <address>", decode_base_only<2>};
constexpr Format one_with_status{"<Ws>, <Rt>, <address>", decode_base_only<1>};
constexpr Format pair_with_status{"<Ws>, <Rt>, <Rt2>, <address>", decode_base_only<2>};
constexpr Format structures{"<list>, <address>", decode_multiple_structures};
constexpr Format all_lanes{"<list>, <address>", decode_replicated_structure};
constexpr Format one_lane{"<lanes>[<index>], <address>", decode_single_structure};
constexpr Format mark_of_one{"#<prfop>, [<Xn|SP>]"};
constexpr Format mark_of_two{"#<prfop>, [<Xn|SP>, <Xm>]"};

// ---- Addresses

/// The address of an instruction's first access. Its base is written back at `finish`.
class Address {
public:
    explicit Address(Execution& e) : e_(e), first_(e.r.constant(e.imm)) {
        if (e.indexing == Indexing::literal) return;
        const bool by_constant = e.second == Source::immediate;
        const Value base = e.base();
        moved_ = base + (by_constant    ? Value(e.imm)
                         : e.selem != 0 ? e.X(e.Rm, 64)
                                        : extended_register(e, 64));
        first_ = e.indexing == Indexing::post_index ? base : moved_;
        const auto step = static_cast<std::int64_t>(e.imm);
        if (e.writes_back())
            e.prepare_X_or_SP(e.Rn, moved_, by_constant ? std::optional(step) : std::nullopt);
    }

    Value plus(unsigned offset) const { return first_ + offset; }
    void finish() const {
        if (e_.writes_back()) e_.r.set(e_.Rn, moved_);
    }

private:
    Execution& e_;
    Value first_;
    Value moved_;
};

unsigned transferred(const Execution& e, unsigned i) { return i == 0 ? e.Rt : e.Rt2; }

// ---- General registers

Execution::Access general_access(const Execution& e) {
    Execution::Access access{e.esize / 8, e.esize / 8};
    access.unprivileged = e.registers == 1 && e.opcode == unprivileged;
    return access;
}

/// A pair that is atomic is aligned as a whole.
Execution::Access atomic_access(const Execution& e) {
    Execution::Access access{e.esize / 8, e.registers * e.esize / 8};
    access.atomic = true;
    return access;
}

void load_registers(Execution& e, Execution::Access access) {
    const Address address(e);
    Values data;
    for (unsigned i = 0; i < e.registers; ++i, access.alignment = access.size)
        data.push_back(e.load(address.plus(i * access.size), access));
    for (unsigned i = 0; i < e.registers; ++i) e.set_X(transferred(e, i), data[i]);
    address.finish();
}

void store_registers(Execution& e, Execution::Access access) {
    const Address address(e);
    for (unsigned i = 0; i < e.registers; ++i, access.alignment = access.size)
        e.store(address.plus(i * access.size), e.X(transferred(e, i), 64), access);
    address.finish();
}

void load(Execution& e) { load_registers(e, general_access(e)); }
void store(Execution& e) { store_registers(e, general_access(e)); }
void load_acquire(Execution& e) { load_registers(e, atomic_access(e)); }
void store_release(Execution& e) { store_registers(e, atomic_access(e)); }

void load_signed(Execution& e) {
    Execution::Access access = general_access(e);
    access.is_signed = true;
    load_registers(e, access);
}

void load_exclusive(Execution& e) {
    const Value address = e.X_or_SP(e.Rn, 64);
    load_registers(e, atomic_access(e));
    e.r.set(exclusive_address, address);
}

void store_exclusive(Execution& e) {
    const Value address = e.base();
    const Value passes = e.r.get(exclusive_address) == address;
    const Values data = {e.X(e.Rt, 64), e.X(transferred(e, e.registers - 1), 64)};
    Execution::Access access = atomic_access(e);
    e.r.call_if((address & (access.alignment - 1)) != 0, address,
                [&core = e.core](std::uint64_t at) { core.fault_alignment(at, true); });
    e.r.set(exclusive_address, select(passes, e.r.get(exclusive_address), no_exclusive_address));
    e.set_X(e.Rs, select(passes, e.X(e.Rs, 64), 1));
    e.r.skip_unless(passes);
    access.alignment = access.size;
    for (unsigned i = 0; i < e.registers; ++i) e.store(address + i * access.size, data[i], access);
    e.r.set(exclusive_address, no_exclusive_address);
    e.set_X(e.Rs, 0);
}

// ---- Vector registers

/// A register of 128 bits moves as two halves, but is aligned as a whole.
Execution::Access half_access(const Execution& e, unsigned which) {
    return {std::min(e.esize, 64U) / 8, which == 0 ? e.esize / 8 : 8};
}

void load_vectors(Execution& e) {
    const Address address(e);
    std::array<Values, 2> data;
    for (unsigned i = 0; i < e.registers; ++i) {
        for (unsigned which = 0; 64 * which < e.esize; ++which)
            data[i].push_back(e.load(address.plus(i * e.esize / 8 + 8 * which), half_access(e, which)));
    }
    for (unsigned i = 0; i < e.registers; ++i) e.set_elements(transferred(e, i), data[i], 64);
    address.finish();
}

void store_vectors(Execution& e) {
    const Address address(e);
    for (unsigned i = 0; i < e.registers; ++i) {
        for (unsigned which = 0; 64 * which < e.esize; ++which)
            e.store(address.plus(i * e.esize / 8 + 8 * which), e.half(transferred(e, i), which),
                    half_access(e, which));
    }
    address.finish();
}

/// Calls `visit(register, element, offset)` in the order of the addresses, for elements of that width.
template <class Visit>
void for_each_member(const Execution& e, unsigned width, Visit visit) {
    unsigned offset = 0;
    for (unsigned first = 0; first < e.registers; first += e.selem) {
        for (unsigned element = 0; element < (64U << e.Q) / width; ++element) {
            for (unsigned member = 0; member < e.selem; ++member, offset += width / 8)
                visit(first + member, element, offset);
        }
    }
}

/// Structures of one member are not interleaved, so they can move in halves.
unsigned moved_width(const Execution& e) { return e.selem == 1 ? 64 : e.esize; }

void load_structures(Execution& e) {
    const Address address(e);
    const unsigned width = moved_width(e);
    std::array<Values, 4> data;
    for_each_member(e, width, [&](unsigned i, unsigned /*element*/, unsigned offset) {
        data[i].push_back(e.load(address.plus(offset), {width / 8, e.esize / 8}));
    });
    for (unsigned i = 0; i < e.registers; ++i) e.set_elements(e.Rt + i, data[i], width);
    address.finish();
}

void store_structures(Execution& e) {
    const Address address(e);
    const unsigned width = moved_width(e);
    for_each_member(e, width, [&](unsigned i, unsigned element, unsigned offset) {
        e.store(address.plus(offset), e.element(e.Rt + i, element, width), {width / 8, e.esize / 8});
    });
    address.finish();
}

Values load_members(Execution& e, const Address& address) {
    const unsigned size = e.esize / 8;
    Values members;
    for (unsigned i = 0; i < e.selem; ++i) members.push_back(e.load(address.plus(i * size), {size, size}));
    return members;
}

void load_all_lanes(Execution& e) {
    const Address address(e);
    const Values members = load_members(e, address);
    for (unsigned i = 0; i < e.selem; ++i)
        e.set_elements(e.Rt + i, Values(1 + e.Q, repeated(members[i], e.esize)), 64);
    address.finish();
}

void load_lane(Execution& e) {
    const Address address(e);
    const Values members = load_members(e, address);
    for (unsigned i = 0; i < e.selem; ++i) e.set_element(e.Rt + i, e.index, e.esize, members[i]);
    address.finish();
}

void store_lane(Execution& e) {
    const Address address(e);
    const unsigned size = e.esize / 8;
    for (unsigned i = 0; i < e.selem; ++i)
        e.store(address.plus(i * size), e.element(e.Rt + i, e.index, e.esize), {size, size});
    address.finish();
}

// ---- Hints

// A real core's caches show the address.
void prefetch_literal(Execution& /*e*/) {}
void prefetch(Execution& e) { e.r.expose(e.X_or_SP(e.Rn, 64), Exposure::address); }

void prefetch_indexed(Execution& e) {
    prefetch(e);
    e.r.expose(extended_register(e, 64), Exposure::address);
}

template <std::int32_t code>
void region_hint(Execution& e) {
    e.call({{static_cast<Cell>(e.Rn)}, {}},
           [n = e.Rn](CortexA72& core) { core.environment().hint(code, core.cell(n)); });
}

template <Mark mark>
void mark_memory(Execution& e) {
    e.r.mark(mark, e.Rn, e.Rm == 31 ? cells::zero : e.Rm);
}

void mark_register(Execution& e) { e.r.mark(Mark::public_register, e.Rn); }

/// The real core lacks them too.
void newer_atomic(Execution& e) {
    e.leave([pc = e.pc](CortexA72& core) {
        core.note_missing({"the atomics of Armv8.1", false, pc});
        core.undefined();
    });
}

}  // namespace
}  // namespace memory

std::vector<Row> memory_rows() {
    using namespace memory;
    constexpr Unit alu = Unit::integer;
    // clang-format off
    return {
        // The marks of <isovp.h> are prefetches of kinds that the architecture leaves unallocated.
        {"prfm", "11111001 10 000000000000 Rn Rt=01110", mark_of_one, alu, region_hint<1>},
        {"prfm", "11111001 10 000000000000 Rn Rt=01111", mark_of_one, alu, region_hint<2>},
        {"prfm", "11111001 10 000000000000 Rn Rt=10110", mark_of_one, alu, mark_register},
        {"prfm", "11111000 101 Rm 011010 Rn Rt=01110",   mark_of_two, alu, mark_memory<Mark::secret_memory>},
        {"prfm", "11111000 101 Rm 011010 Rn Rt=01111",   mark_of_two, alu, mark_memory<Mark::public_memory>},

        {"(atomic of Armv8.1)", "-- 111000 --1 ----- ----00 Rn Rt", no_operands, Unit::system, newer_atomic},

        {"prfm", "11111000 101 Rm option - 10 Rn Rt", no_operands, alu, prefetch_indexed},
        {"prfm", "1111100- 10 ------------ Rn Rt",    no_operands, alu, prefetch},
        {"prfm", "11011000 imm19 Rt",                 no_operands, alu, prefetch_literal},

        {"strb",  "size=00 111 V=0 0- opc=00 ------------ Rn Rt", one_general, Unit::store, store},
        {"strh",  "size=01 111 V=0 0- opc=00 ------------ Rn Rt", one_general, Unit::store, store},
        {"str",   "size=1- 111 V=0 0- opc=00 ------------ Rn Rt", one_general, Unit::store, store},
        {"ldrb",  "size=00 111 V=0 0- opc=01 ------------ Rn Rt", one_general, Unit::narrow_load, load},
        {"ldrh",  "size=01 111 V=0 0- opc=01 ------------ Rn Rt", one_general, Unit::narrow_load, load},
        {"ldr",   "size=1- 111 V=0 0- opc=01 ------------ Rn Rt", one_general, Unit::load, load},
        {"ldrsb", "size=00 111 V=0 0- opc=1- ------------ Rn Rt", one_general, Unit::narrow_load, load_signed},
        {"ldrsh", "size=01 111 V=0 0- opc=1- ------------ Rn Rt", one_general, Unit::narrow_load, load_signed},
        {"ldrsw", "size=10 111 V=0 0- opc=10 ------------ Rn Rt", one_general, Unit::load, load_signed},
        {"str",   "size 111 V=1 0- opc=-0 ------------ Rn Rt",    one_vector, Unit::store, store_vectors},
        {"ldr",   "size 111 V=1 0- opc=-1 ------------ Rn Rt",    one_vector, Unit::load, load_vectors},
        {"ldr",   "opc=0- 011 V=0 00 imm19 Rt",                   general_literal, Unit::load, load},
        {"ldrsw", "opc=10 011 V=0 00 imm19 Rt",                   general_literal, Unit::load, load_signed},
        {"ldr",   "opc 011 V=1 00 imm19 Rt",                      vector_literal, Unit::load, load_vectors},

        {"stp",   "opc=-0 101 V=0 0 opcode=-- L=0 imm7 Rt2 Rn Rt", general_pair, Unit::store, store},
        {"ldp",   "opc=-0 101 V=0 0 opcode=-- L=1 imm7 Rt2 Rn Rt", general_pair, Unit::load, load},
        {"ldpsw", "opc=01 101 V=0 0 opcode=-- L=1 imm7 Rt2 Rn Rt", general_pair, Unit::load, load_signed},
        {"stp",   "opc 101 V=1 0 opcode=-- L=0 imm7 Rt2 Rn Rt",    vector_pair, Unit::store, store_vectors},
        {"ldp",   "opc 101 V=1 0 opcode=-- L=1 imm7 Rt2 Rn Rt",    vector_pair, Unit::load, load_vectors},

        {"stxr", "size 001000 000 Rs - 11111 Rn Rt",     one_with_status, Unit::store, store_exclusive},
        {"stxp", "size=1- 001000 001 Rs - Rt2 Rn Rt",    pair_with_status, Unit::store, store_exclusive},
        {"ldxr", "size 001000 010 11111 - 11111 Rn Rt",  one_atomic, Unit::load, load_exclusive},
        {"ldxp", "size=1- 001000 011 11111 - Rt2 Rn Rt", atomic_pair, Unit::load, load_exclusive},
        {"stlr", "size 001000 100 11111 1 11111 Rn Rt",  one_atomic, Unit::store, store_release},
        {"ldar", "size 001000 110 11111 1 11111 Rn Rt",  one_atomic, Unit::load, load_acquire},
        {"(atomic of Armv8.1)", "-- 001000 --1 Rs - 11111 Rn Rt", no_operands, Unit::system, newer_atomic},

        {"st<n>",  "0 Q 001 V=1 00 op 00 Rm opcode size Rn Rt",         structures, Unit::store, store_structures},
        {"ld<n>",  "0 Q 001 V=1 00 op 10 Rm opcode size Rn Rt",         structures, Unit::load, load_structures},
        {"ld<n>r", "0 Q 001 V=1 01 op 1- Rm 11-0 size Rn Rt",           all_lanes, Unit::load, load_all_lanes},
        {"st<n>",  "0 index 001 V=1 01 op 0- Rm opc - index=--- Rn Rt", one_lane, Unit::store, store_lane},
        {"ld<n>",  "0 index 001 V=1 01 op 1- Rm opc - index=--- Rn Rt", one_lane, Unit::load, load_lane},
    };
    // clang-format on
}

}  // namespace isovp::cpu::aarch64
