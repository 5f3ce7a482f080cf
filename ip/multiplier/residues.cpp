#include "ip/multiplier/residues.h"

namespace isovp {

Residues::Residues(const BigInt& prime, unsigned factor_bits)
    : Representation(prime, bit_length(prime)),
      modulus_(prime),
      kernels_(fastest_kernels(modulus_)),
      factor_bits_(factor_bits),
      inverse_factor_(inverse_modulo(BigInt(1) << factor_bits, prime)),
      radix_squared_(to_element((BigInt(1) << (2 * words() * word_bits)) % prime)) {}

std::string Residues::description() const {
    return factor_bits_ == 0 ? "the plain residue" : "x*2^" + std::to_string(factor_bits_) + " mod p";
}

void Residues::enter(Word* result, const BigInt& residue) const {
    to_words(result, words(), (residue << factor_bits_) % prime());
}

BigInt Residues::leave(const Word* a) const { return from_words(a, words()) * inverse_factor_ % prime(); }

void Residues::multiply_together(const FieldOperands* products, unsigned count) const {
    kernels_.montgomery(products, count, modulus_);
    if (factor_bits_ != 0) return;
    std::array<FieldOperands, ProductsTogether::most_products> corrections;
    for (unsigned i = 0; i < count; ++i)
        corrections[i] = {products[i].result, products[i].result, radix_squared_.data()};
    kernels_.montgomery(corrections.data(), count, modulus_);
}

bool Residues::is_zero(const Word* a) const { return mpn_zero_p(a, words()) != 0; }

}  // namespace isovp
