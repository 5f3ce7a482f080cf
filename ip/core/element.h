// Numbers as the hardware holds them (little-endian 64-bit words) and as elaboration computes them.
#pragma once

#include <gmpxx.h>

#include <array>
#include <cstdint>
#include <string>

namespace isovp {

using Word = std::uint64_t;
using BigInt = mpz_class;

constexpr unsigned word_bits = 64;
constexpr unsigned max_prime_bits = 2048;

/// Twice the widest prime, which leaves room for redundant representations.
constexpr unsigned max_element_words = 2 * max_prime_bits / word_bits;

/// Storage for one field element in any representation.
using Element = std::array<Word, max_element_words>;

template <class Integer>
constexpr Integer divide_up(Integer value, Integer divisor) {
    return (value + divisor - 1) / divisor;
}

/// The length of the magnitude; 0 for zero.
unsigned bit_length(const BigInt& value);
inline unsigned word_length(const BigInt& value) { return mpz_size(value.get_mpz_t()); }

/// The remainder in [0, modulus), for negative values too.
BigInt modulo(const BigInt& value, const BigInt& modulus);

/// Needs the two to be coprime.
BigInt inverse_modulo(const BigInt& value, const BigInt& modulus);
bool is_prime(const BigInt& value);

/// Word by word, as they were stored: the host would stall on the wider loads of memcpy. The two may be the
/// same.
inline void copy_words(Word* to, const volatile Word* from, std::size_t count) {
    for (; count >= 4; count -= 4, to += 4, from += 4) {
        to[0] = from[0];
        to[1] = from[1];
        to[2] = from[2];
        to[3] = from[3];
    }
    while (count-- > 0) *to++ = *from++;
}

BigInt from_words(const Word* words, unsigned count);

/// Stores the low `count` words of the magnitude.
void to_words(Word* words, unsigned count, const BigInt& value);
Element to_element(const BigInt& value);

/// With the prefix `0x`.
std::string to_hex(const BigInt& value);

}  // namespace isovp
