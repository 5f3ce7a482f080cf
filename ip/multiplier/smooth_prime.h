// Primes of the form c·2^a·3^b − 1, and the radices that suit them.
#pragma once

#include <vector>

#include "ip/core/element.h"

namespace isovp {

struct SmoothPrime {
    explicit SmoothPrime(const BigInt& prime);

    /// p + 1 = cofactor·2^twos·3^threes.
    BigInt cofactor;
    unsigned twos;
    unsigned threes;
};

/// p + 1 = top·radix^(digits − 1).
struct Radix {
    BigInt radix;
    BigInt top;
    unsigned digits;

    const BigInt& base(unsigned digit) const { return digit + 1 == digits ? top : radix; }

    /// radix^digits mod p, where `top` divides the radix.
    BigInt wrap() const { return radix / top; }
};

/// R = 2^⌊a/2⌋·3^⌊b/2⌋ and p = top·R² − 1.
Radix square_radix(const SmoothPrime& prime);

/// R = 2^⌈a/n⌉·3^⌈b/n⌉, so that Rⁿ ≡ e, for each n from 2 up that has one. Empty if there is a cofactor.
std::vector<Radix> root_radices(const SmoothPrime& prime);

/// The one with that many digits. Throws InputError, which names `setting`, if there is none.
const Radix& radix_with(const std::vector<Radix>& radices, unsigned digits, const std::string& setting);

}  // namespace isovp
