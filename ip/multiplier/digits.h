// The representation of a residue below p as digits in a radix that divides p + 1, lowest first, each in
// words of its own. A carry out of the top digit is worth p + 1, and so comes back in as 1.
#pragma once

#include "ip/multiplier/corrections.h"
#include "ip/multiplier/digit_kernels.h"
#include "ip/multiplier/representation.h"
#include "ip/multiplier/smooth_prime.h"

namespace isovp {

class Digits final : public Representation {
public:
    using Unpacked = std::vector<BigInt>;

    Digits(const BigInt& prime, const Radix& radix);

    /// The words of an element, which must not be more than `max_element_words`.
    static unsigned words_for(const Radix& radix);

    const Radix& radix() const { return radix_; }

    /// From one digit to the next.
    unsigned place_bits() const { return places_[0].words * word_bits; }

    /// Each digit has an adder of its own, and picks its sum by the carry from below.
    unsigned carry_bits() const override { return bit_length(radix_.radix); }

    std::string description() const override;
    void enter(Word* result, const BigInt& residue) const override;
    BigInt leave(const Word* a) const override;

    /// No factor converts to digits. These are bits that no element has, which isovp_radix.sv knows.
    BigInt enter_factor() const override { return BigInt(1) << (place_bits() - 1); }
    BigInt leave_factor() const override { return BigInt(1) << (stored_bits() - 1); }

    bool add(Word* result, const Word* a, const Word* b) const override;
    bool subtract(Word* result, const Word* a, const Word* b) const override;

    Unpacked unpack(const Word* a) const;

    /// The last step of a multiplier. It propagates the remaining carries, and replaces a result of p by 0.
    void settle(Word* result, Unpacked digits, Corrections& taken) const;

    /// The host's way to a product: by its kernels for this radix, or else through the plain residues.
    void product(Word* result, const Word* a, const Word* b) const;

private:
    struct Place {
        unsigned offset;
        unsigned words;  ///< with room for a carry
        std::vector<Word> base;
    };

    void decrement(Word* a) const;

    /// `value` needs room for twice `max_element_words`. The conversion to an integer returns that integer's
    /// length in words. The conversion from an integer overwrites `value`.
    unsigned to_integer(Word* value, const Word* a) const;
    void from_integer(Word* result, Word* value, unsigned length) const;

    Radix radix_;
    std::vector<Place> places_;
    std::unique_ptr<DigitKernels> kernels_;
};

}  // namespace isovp
