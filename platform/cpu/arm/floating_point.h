// Arm's floating-point arithmetic, on the bit patterns of its registers.
//
// The host rounds and raises the exception flags. This adds what IEEE 754 leaves open, and Arm defines: which
// NaN comes out, flushing to zero, and saturating conversions.
#pragma once

#include <cstdint>

namespace isovp::arm {

/// The first four are numbered as the control register numbers them.
enum class Rounding : std::uint8_t { nearest_even, up, down, towards_zero, nearest_away };

enum class FloatOperation : std::uint8_t {
    add,
    subtract,
    multiply,
    divide,
    maximum,
    minimum,
    maximum_number,
    minimum_number
};

/// A width is 32 or 64 bits, and for `convert` also 16.
class FloatingPoint {
public:
    std::uint32_t control = 0;  ///< the bits of FPCR, which FPSCR has in the same places
    std::uint32_t status = 0;   ///< the cumulative exception flags

    static constexpr std::uint32_t control_bits = 0x07c00000;
    static constexpr std::uint32_t exception_bits = 0x9f;
    static constexpr std::uint64_t sign_bit(unsigned width) { return std::uint64_t{1} << (width - 1); }

    Rounding rounding() const { return static_cast<Rounding>(control >> 22 & 3); }

    std::uint64_t compute(FloatOperation operation, std::uint64_t a, std::uint64_t b, unsigned width);
    /// addend + a · b, rounded once.
    std::uint64_t multiply_add(std::uint64_t addend, std::uint64_t a, std::uint64_t b, unsigned width);
    std::uint64_t square_root(std::uint64_t a, unsigned width);
    std::uint64_t round_to_integral(std::uint64_t a, unsigned width, Rounding rounding, bool signals_inexact);
    /// Returns NZCV.
    unsigned compare(std::uint64_t a, std::uint64_t b, unsigned width, bool quiet_nan_signals);
    std::uint64_t convert(std::uint64_t a, unsigned from_width, unsigned to_width);

    /// An integer of that many bits, some of which may lie after the point.
    struct Fixed {
        unsigned width;
        bool is_unsigned;
        unsigned fraction_bits = 0;
    };
    /// The result is extended to 64 bits.
    std::uint64_t to_fixed(std::uint64_t a, unsigned width, Fixed format, Rounding rounding);
    std::uint64_t from_fixed(std::uint64_t value, Fixed format, unsigned width, Rounding rounding);

    /// The constant that an instruction encodes in 8 bits.
    static std::uint64_t expand_immediate(unsigned encoded, unsigned width);
};

}  // namespace isovp::arm
