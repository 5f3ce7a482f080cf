#include "ip/multiplier/smooth_prime.h"

#include <fmt/ranges.h>

#include "ip/core/error.h"

namespace isovp {
namespace {

BigInt smooth(unsigned twos, unsigned threes) {
    BigInt power;
    mpz_ui_pow_ui(power.get_mpz_t(), 3, threes);
    return power << twos;
}

unsigned remove_factor(BigInt& number, const BigInt& factor) {
    return mpz_remove(number.get_mpz_t(), number.get_mpz_t(), factor.get_mpz_t());
}

}  // namespace

SmoothPrime::SmoothPrime(const BigInt& prime)
    : cofactor(prime + 1), twos(remove_factor(cofactor, 2)), threes(remove_factor(cofactor, 3)) {}

Radix square_radix(const SmoothPrime& prime) {
    return {smooth(prime.twos / 2, prime.threes / 2),
            prime.cofactor * smooth(prime.twos % 2, prime.threes % 2), 3};
}

std::vector<Radix> root_radices(const SmoothPrime& prime) {
    std::vector<Radix> radices;
    for (unsigned n = 2; n <= max_element_words && prime.cofactor == 1; ++n) {
        const unsigned alpha = divide_up(prime.twos, n);
        const unsigned beta = divide_up(prime.threes, n);
        if ((n - 1) * alpha > prime.twos || (n - 1) * beta > prime.threes) continue;
        radices.push_back(
            {smooth(alpha, beta), smooth(prime.twos - (n - 1) * alpha, prime.threes - (n - 1) * beta), n});
    }
    return radices;
}

const Radix& radix_with(const std::vector<Radix>& radices, unsigned digits, const std::string& setting) {
    std::vector<unsigned> counts;
    for (const Radix& radix : radices) {
        if (radix.digits == digits) return radix;
        counts.push_back(radix.digits);
    }
    throw InputError("multiplier.{} cannot be {} for this prime; take 0 for the best, or one of {}", setting,
                     digits, fmt::join(counts, ", "));
}

}  // namespace isovp
