// The A64 instructions: their tables, and the forms that the fields of an Op take.
//
// In a syntax, a register has a letter for its kind between its sign and its field, as in `=rd`:
//
//     r     general, of 64 bits if q is set
//     s     the same, but 31 is SP
//     x, w  general, of 64 or of 32 bits
//     g     general, as wide as an element
//     p     general, of 64 bits, and 31 is SP
//     v     a vector of elements of size z, of 128 bits if q is set; or one such element if t is set
//     l     the same, with elements of twice that size
//     L     v, with elements of twice that size
//     f, F  one element of size z or k
//     b     a vector of bytes
//     e, E  the element `c` or `k` of a vector
//     o     v, but an instruction on the upper half keeps the lower one
//     h     v, but only the half that q selects
//     m, M  e if s is set, and else v or h
//
// Its other tokens are:
//
//     $s      "s" if it sets the flags
//     $o      the second operand: register m shifted as t and k say, or the immediate
//     $X      register m, extended as t says and shifted by k
//     $M      the address, as `address_of` forms it
//     $L, $T  a list of k vector registers, and those of a table
//     $i, $j  the immediate as a number or a target
//     $k, $a  the number k or a
//     $c      the condition
//     $u      "u" or "s"
//     $2      "2" if q is set
//     $y      a system register
//     $B      the name of a branch's test
//
// `%CC` reads the carry, `=FF` writes all flags, `=RR` the link register and `=XX` x0.
#pragma once

#include "platform/cpu/aarch64/cortex_a72.h"

namespace isovp::aarch64 {

using arm::bits;
using arm::Encoding;
using arm::low_bits;
using arm::Operation;
using arm::sign_extend;
using K = InstructionClass;

/// `Op::t` of an address.
enum Indexing : std::uint8_t { offset_only, pre_indexed, post_indexed };

enum Trait : unsigned {
    copies = 1,  ///< each byte of the result depends only on the same byte of the operands
    ends_block = 2,
    signed_load = 4,
    calls = 8,
    is_mark = 16,   ///< `Op::t` is its arm::MarkCode
    repeats = 32,   ///< it loads one element into every lane
    one_lane = 64,  ///< it loads or stores the lane `Op::c`
    long_division = 128,
    leaves_handler = 256,
};

template <class Lambda>
arm::Semantics rare(Lambda lambda) {
    return arm::semantics_of<CortexA72, arm::Speed::rare>(lambda);
}

/// For an instruction that does not reach the environment.
template <class Lambda>
arm::Semantics fast(Lambda lambda) {
    return arm::semantics_of<CortexA72, arm::Speed::frequent>(lambda);
}

template <class Lambda>
arm::Semantics fast_access(Lambda lambda) {
    return arm::semantics_of<CortexA72, arm::Speed::frequent_access>(lambda);
}

/// The manual's ExtendReg, without its shift.
inline std::uint64_t extended(std::uint64_t value, unsigned option) {
    const unsigned width = 8U << (option & 3);
    return option >= 4 ? sign_extend(value, width) : value & low_bits(width);
}

/// The lowest address that a load or a store reaches: register n, plus the immediate, or plus register m
/// extended as `u` says and shifted by `k`.
inline std::uint64_t address_of(const CortexA72& core, const Op& op) {
    if (op.t == post_indexed) return core.r[op.n];
    return core.r[op.n] + (op.m == zero ? op.imm : extended(core.r[op.m], op.u) << op.k);
}

/// An element of a vector register, of 2^size bytes.
inline std::uint64_t element(const std::uint64_t* vector, unsigned index, unsigned size) {
    const unsigned position = index << (size + 3);
    return vector[position / 64] >> position % 64 & low_bits(8U << size);
}

inline void set_element(std::uint64_t* vector, unsigned index, unsigned size, std::uint64_t value) {
    const unsigned position = index << (size + 3);
    const std::uint64_t mask = low_bits(8U << size) << position % 64;
    vector[position / 64] = (vector[position / 64] & ~mask) | (value << position % 64 & mask);
}

/// The parts of a list of vector registers, in the order of their addresses: for each, its register and its
/// lane.
template <class Visit>
void for_each_element(const Op& op, Visit visit) {
    const bool single = (op.operation->traits & (one_lane | repeats)) != 0;
    const unsigned lanes = single ? 1 : (8U << op.q) >> op.z;
    for (unsigned first = 0; first < op.k; first += op.s) {
        for (unsigned lane = 0; lane < lanes; ++lane) {
            for (unsigned member = 0; member < op.s; ++member)
                visit((op.d + first + member) % 32, single ? op.c : lane);
        }
    }
}

std::vector<Encoding> integer_encodings();
std::vector<Encoding> memory_encodings();
std::vector<Encoding> control_encodings();
std::vector<Encoding> float_encodings();
std::vector<Encoding> vector_move_encodings();
std::vector<Encoding> vector_integer_encodings();

/// All of those.
const arm::DecodeTable& decode_table();

/// Nothing for a word that is undefined.
std::optional<Op> decode(std::uint64_t pc, std::uint32_t word);

/// Gives the registers 31 of an Op the numbers that its syntax implies.
void resolve_registers(Op& op);
/// The quickest handler of an instruction that needs no checks.
arm::Handler handler_for(const Op& op);

std::string disassemble(const Op& op);
Dataflow dataflow_of(const Op& op);
bool uses_vector_registers(const Dataflow& flow);
/// Empty for one that the core lacks.
std::string_view system_register_name(unsigned number);

/// Gives each instruction of a block the cycles before it. Returns the cycles of all.
Cycles schedule(std::vector<Op>& ops, const std::vector<Dataflow>& flows);

}  // namespace isovp::aarch64
