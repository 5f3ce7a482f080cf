#include "ip/core/element.h"

#include <type_traits>

namespace isovp {

static_assert(std::is_same_v<Word, mp_limb_t>, "elements are handed to GMP's mpn functions as they are");

unsigned bit_length(const BigInt& value) {
    return value == 0 ? 0 : static_cast<unsigned>(mpz_sizeinbase(value.get_mpz_t(), 2));
}

BigInt modulo(const BigInt& value, const BigInt& modulus) {
    BigInt result;
    mpz_mod(result.get_mpz_t(), value.get_mpz_t(), modulus.get_mpz_t());
    return result;
}

BigInt inverse_modulo(const BigInt& value, const BigInt& modulus) {
    BigInt result;
    mpz_invert(result.get_mpz_t(), value.get_mpz_t(), modulus.get_mpz_t());
    return result;
}

bool is_prime(const BigInt& value) {
    // Up to 24 rounds, GMP runs the Baillie-PSW test alone, which no known composite passes.
    return value > 1 && mpz_probab_prime_p(value.get_mpz_t(), 24) != 0;
}

BigInt from_words(const Word* words, unsigned count) {
    BigInt result;
    mpz_import(result.get_mpz_t(), count, -1, sizeof(Word), 0, 0, words);
    return result;
}

void to_words(Word* words, unsigned count, const BigInt& value) {
    for (unsigned i = 0; i < count; ++i) words[i] = mpz_getlimbn(value.get_mpz_t(), i);
}

Element to_element(const BigInt& value) {
    Element element;
    to_words(element.data(), max_element_words, value);
    return element;
}

std::string to_hex(const BigInt& value) { return "0x" + value.get_str(16); }

}  // namespace isovp
