// The parts that multipliers are made of, with their size, their work and their delay.
#pragma once

#include "ip/core/circuits.h"
#include "ip/core/element.h"
#include "ip/core/logic_path.h"
#include "ip/core/pipeline.h"
#include "ip/multiplier/corrections.h"

namespace isovp {

/// A DSP block multiplies two unsigned numbers of this width.
constexpr unsigned dsp_bits = 17;

/// One of them may be this wide instead.
constexpr unsigned dsp_wide_bits = 24;

/// A state machine's step from one dependent product to the next. Fitted, to Jeon and Jeon's 43 cycles.
constexpr Cycles fitted_hand_over = 2;

/// An addition or a comparison at the width of the operands takes two stages.
constexpr Cycles addition_cycles = 2;

/// The least k with 2^k ≥ count.
unsigned tree_depth(unsigned count);

/// An estimate of a pipelined integer multiplier that takes one issue a cycle, for the units that have no
/// RTL.
struct IntegerMultiplier {
    unsigned a_bits;
    unsigned b_bits;
    unsigned stages;

    /// With a stage for the DSP blocks, and one for each halving of their number on a side.
    static IntegerMultiplier pipelined(unsigned a_bits, unsigned b_bits);

    /// To multiply numbers of these lengths, piece by piece.
    unsigned issues(unsigned a, unsigned b) const { return divide_up(a, a_bits) * divide_up(b, b_bits); }

    /// From the first of those issues until the product is whole.
    Cycles cycles(unsigned issue_count) const { return issue_count + stages - 1; }

    Structure structure() const;
    Activity work(double issue_count) const;

    /// What it takes to share it among several products: multiplexers that choose each piece from so many
    /// bits of operands, and that place each product in an accumulator of that width.
    static Structure steering(double operand_bits, double accumulator_bits) {
        return multiplexers(operand_bits + 2 * accumulator_bits) + gates(2 * accumulator_bits);
    }

    /// Only what forms the products, without registers.
    Structure array() const;

    /// The carry chains in series in one stage. The adders of a product's tree double in width from level to
    /// level, and so come to twice the product's width.
    double stage_bits() const { return 2.0 * (a_bits + b_bits) / stages; }

    /// In a cell library, with the stages placed evenly.
    LogicPath path() const { return through_multiplier(a_bits, b_bits).per_stage(stages); }
};

inline unsigned ones_in(const BigInt& value) { return mpz_popcount(value.get_mpz_t()); }

/// A constant goes to a multiplier word by word. This is the number of random words that would toggle as many
/// bits. The primes of SIKE, and their inverses, have long runs of equal words.
double changing_words(const BigInt& value, unsigned bits_each, unsigned words);

/// Division by a constant d, with x = ⌊2^k / d⌋ in ROM.
class BarrettDivider {
public:
    /// Dividends must be below 2^k.
    BarrettDivider(const BigInt& divisor, unsigned k);

    /// Returns the quotient, and leaves the remainder in `value`. A factor 2^a of d is only a shift.
    BigInt divide(BigInt& value, Corrections& taken,
                  std::string_view correction = "correction of a quotient") const;

    const BigInt& odd_part() const { return odd_; }
    const BigInt& reciprocal() const { return reciprocal_; }

    /// The lengths of the operands of its two products: dividend × x, and quotient × d.
    unsigned dividend_bits() const { return k_; }
    unsigned reciprocal_bits() const { return bit_length(reciprocal_); }
    unsigned divisor_bits() const { return bit_length(odd_); }

    unsigned estimate_issues(const IntegerMultiplier& on) const { return on.issues(k_, reciprocal_bits()); }
    unsigned remainder_issues(const IntegerMultiplier& on) const {
        return on.issues(reciprocal_bits(), divisor_bits());
    }

private:
    unsigned shift_;
    BigInt odd_;
    unsigned k_;
    BigInt reciprocal_;
};

}  // namespace isovp
