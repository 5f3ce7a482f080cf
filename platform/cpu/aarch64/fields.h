// The fields of an A64 instruction, by their names in Arm's manual, and the patterns that take them from a
// word.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace isovp::cpu::aarch64 {

/// How the elements of a vector instruction's operands correspond to those of its result.
enum class Shape : std::uint8_t {
    same,
    lengthening,    ///< the result is twice as wide as the operands, which are the halves that `part` selects
    widening,       ///< the same, but the first operand is wide too
    narrowing,      ///< the operands are twice as wide as the result, which goes to that half
    pairwise,       ///< the operands are neighbours, in the first register and then in the second
    pairwise_long,  ///< neighbours in one register, with a wide result
    across,         ///< all elements of one register are folded, as a tree
    across_long,
};

/// Where the second operand comes from.
enum class Source : std::uint8_t { immediate, whole_register, one_element };

enum class Indexing : std::uint8_t { offset, pre_index, post_index, literal };

/// A field that an encoding lacks is 0.
struct Fields {
    std::uint64_t pc = 0;
    std::uint32_t word = 0;

    // As they are encoded.
    unsigned Rd = 0, Rn = 0, Rm = 0, Ra = 0;  ///< the destination, two operands, and an addend
    unsigned Rt = 0, Rt2 = 0, Rs = 0;         ///< what is transferred or tested; a store's status
    unsigned sf = 0;                          ///< general registers have 64 bits
    unsigned S = 0;                           ///< it sets the flags
    unsigned Q = 0;                           ///< vectors have 128 bits, or their upper half is meant
    unsigned U = 0;                           ///< the numbers are unsigned
    unsigned V = 0;                           ///< it transfers vector registers
    unsigned L = 0;                           ///< it loads
    unsigned N = 0;                           ///< a mask or a bit field has 64 bits
    unsigned scalar = 0;                      ///< the form of a vector instruction that has one element
    unsigned scaled = 0;                      ///< an index is multiplied by the size of the access
    unsigned size = 0;                        ///< of an element or an access: 2^size bytes
    unsigned sz = 0;                          ///< floating point has double precision
    unsigned ftype = 0;                       ///< single, double, none or half precision
    unsigned shift = 0;                       ///< lsl, lsr, asr or ror
    unsigned option = 0;                      ///< how a register is extended
    unsigned sh = 0;                          ///< an immediate is shifted by 12
    unsigned hw = 0;                          ///< the place of a halfword
    unsigned cond = 0, nzcv = 0;
    unsigned op = 0, opc = 0, opcode = 0;  ///< they choose among the variants of a row
    unsigned immr = 0, imms = 0, immlo = 0, immhi = 0, immh = 0, immb = 0;
    unsigned imm3 = 0, imm4 = 0, imm5 = 0, imm6 = 0, imm7 = 0, imm8 = 0, imm9 = 0;
    unsigned imm12 = 0, imm14 = 0, imm16 = 0, imm19 = 0, imm26 = 0;
    unsigned b5 = 0, b40 = 0;  ///< the number of a tested bit
    unsigned scale = 0;        ///< 64 less the bits after the point
    unsigned cmode = 0;        ///< how a vector constant is expanded
    unsigned len = 0;          ///< the registers of a table, less 1
    unsigned systemreg = 0;    ///< op0, op1, CRn, CRm and op2

    // What the row's format derives from them.
    unsigned datasize = 32;  ///< of the general registers
    std::uint64_t imm = 0;   ///< the immediate, the offset or the target, in full
    unsigned amount = 0;     ///< of a shift
    Source second = Source::immediate;
    Indexing indexing = Indexing::offset;
    unsigned registers = 0;  ///< that it transfers
    unsigned selem = 0;      ///< the members of a structure in memory; 0 if it transfers none
    Shape shape = Shape::same;
    bool is_float = false;
    unsigned esize = 8;     ///< the bits of the narrower elements, or of one register's access
    unsigned elements = 1;  ///< how many of those each operand gives
    unsigned part = 0;      ///< the half that the narrow elements of a long or narrowing instruction are in
    unsigned index = 0;     ///< of a single element
    unsigned index2 = 0;    ///< of the element that is copied to that one

    bool has_signed_elements() const { return U == 0 && !is_float; }
    bool writes_back() const { return indexing == Indexing::pre_index || indexing == Indexing::post_index; }

    // The sizes of the elements in Vd, Vn and Vm.
    unsigned d_esize() const {
        const bool is_long = shape == Shape::lengthening || shape == Shape::widening ||
                             shape == Shape::pairwise_long || shape == Shape::across_long;
        return is_long ? 2 * esize : esize;
    }
    unsigned n_esize() const {
        return shape == Shape::widening || shape == Shape::narrowing ? 2 * esize : esize;
    }
    unsigned m_esize() const { return shape == Shape::narrowing ? 2 * esize : esize; }
};

/// The bits of a floating-point number of that `ftype`, or 0 if there is none.
constexpr unsigned float_width(unsigned ftype) { return ftype == 3 ? 16 : ftype == 2 ? 0 : 32U << ftype; }

/// An encoding as the manual draws it, from bit 31 down: "sf 0 S 11010000 Rm 000000 Rn Rd". Digits must
/// match, and `-` is any bit. A field may be restricted, as in "size=1-". One that comes twice gets both runs
/// of bits.
class Pattern {
public:
    Pattern(const char* text);  // NOLINT(google-explicit-constructor)

    std::uint32_t mask = 0;
    std::uint32_t match = 0;

    /// If the word matches, this fills in the fields that the pattern has.
    bool take(Fields& fields) const;

private:
    struct Slice {
        unsigned Fields::*field;
        unsigned lowest;
        unsigned width;
    };
    std::vector<Slice> slices_;
};

}  // namespace isovp::cpu::aarch64
