// The representation x·2^k mod p, fully reduced: plain residues for k = 0, Montgomery's form otherwise.
#pragma once

#include "ip/multiplier/host_kernels.h"
#include "ip/multiplier/representation.h"

namespace isovp {

class Residues final : public Representation {
public:
    Residues(const BigInt& prime, unsigned factor_bits);

    /// With the factor R = 2^(64·words), which `montgomery_product` divides by.
    static Residues montgomery_form(const BigInt& prime) { return {prime, word_length(prime) * word_bits}; }

    std::string description() const override;
    void enter(Word* result, const BigInt& residue) const override;
    BigInt leave(const Word* a) const override;
    bool holds(const Word* a) const override { return from_words(a, words()) < prime(); }
    bool is_zero(const Word* a) const override;

    bool add(Word* result, const Word* a, const Word* b) const override {
        return kernels_.add(result, a, b, modulus_);
    }
    bool subtract(Word* result, const Word* a, const Word* b) const override {
        return kernels_.subtract(result, a, b, modulus_);
    }
    void combine(const FieldOperands* row, unsigned count) const override {
        kernels_.combine(row, count, modulus_);
    }

    bool multiplies_together() const override {
        return factor_bits_ == 0 || factor_bits_ == words() * word_bits;
    }
    void multiply_together(const FieldOperands* products, unsigned count) const override;

    /// Returns a·b·R⁻¹ mod p. Needs a, b < p; the result is below p.
    void montgomery_product(Word* result, const Word* a, const Word* b) const {
        kernels_.montgomery(result, a, b, modulus_);
    }

    /// Returns a·b mod p, as two of those.
    void plain_product(Word* result, const Word* a, const Word* b) const {
        montgomery_product(result, a, b);
        montgomery_product(result, result, radix_squared_.data());
    }

private:
    Modulus modulus_;
    HostKernels kernels_;
    unsigned factor_bits_;
    BigInt inverse_factor_;
    Element radix_squared_;
};

}  // namespace isovp
