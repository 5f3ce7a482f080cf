// The way from columns of any size to proper digits, as isovp_digit_carries.sv takes it: passes in which all
// columns are divided by their bases side by side, and each hands its quotient to the next.
#pragma once

#include "ip/multiplier/digits.h"
#include "ip/multiplier/karatsuba.h"
#include "ip/multiplier/multiplier.h"

namespace isovp {

/// isovp_digit_settle.sv, which then looks ahead for the carries of one bit that are left.
PipelinedCircuit digit_settle(const Radix& radix, unsigned stages);

/// False for a radix whose bases are too small to take a carry.
bool has_room_for_carries(const Radix& radix);

class DigitCarries {
public:
    /// `largest` is the most that each column can be. The levels of Karatsuba's method and the stages are
    /// those of the first pass's integer multipliers. The radix must have room for carries.
    DigitCarries(const Radix& radix, Digits::Unpacked largest, unsigned levels,
                 std::optional<unsigned> stages);

    /// Leaves each column at most twice its base less 2.
    void divide(Digits::Unpacked& columns, Corrections& taken) const;

    Cycles stages() const { return estimate_.stages() + remainder_.stages() + 2 * passes_.size() + 1; }
    PipelinedCircuit circuit() const;

    /// Those that its module has beyond the radix and the columns' width.
    std::vector<RtlParameter> rtl_parameters() const;

private:
    /// Barrett's division of one column, by odd·2^shift.
    struct Division {
        Division(const BigInt& base, unsigned quotient_bits);

        BigInt estimate(const BigInt& column) const;
        BigInt largest_remainder() const;

        unsigned shift;
        BigInt odd;
        unsigned odd_bits;
        unsigned quotient_bits;
        BigInt reciprocal;
    };
    using Pass = std::vector<Division>;

    static std::vector<Pass> passes_for(const Radix& radix, Digits::Unpacked largest);
    unsigned longest_quotient() const;
    PipelinedCircuit circuit_of(std::size_t pass, std::size_t digit) const;

    Radix radix_;
    std::vector<Pass> passes_;
    KaratsubaMultiplier estimate_;
    KaratsubaMultiplier remainder_;
};

}  // namespace isovp
