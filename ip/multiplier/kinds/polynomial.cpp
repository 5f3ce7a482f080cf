// The polynomial representation of Bouvier and Imbert ("An Alternative Approach for SIDH Arithmetic").
//
// An element is a polynomial of degree below n whose value at γ is x·2^64 mod p, with γⁿ ≡ e. Its
// coefficients are signed words of size at most γ, and are never carried in full. A product is a convolution
// modulo Xⁿ − e. A multiple of M = (γ/e)·X^(n−1) − 1, which vanishes at γ, then makes every coefficient
// divisible by 2^64.
#include <fmt/format.h>

#include <functional>
#include <utility>

#include "ip/multiplier/convolution.h"
#include "ip/multiplier/fixed_count.h"
#include "ip/multiplier/host_kernels.h"
#include "ip/multiplier/multiplier.h"
#include "ip/multiplier/smooth_prime.h"

namespace isovp {
namespace {

/// It is unsigned and used as two's complement, so that invalid operands wrap around instead of causing
/// undefined behaviour.
using Wide = __uint128_t;

std::int64_t as_signed(Word word) { return static_cast<std::int64_t>(word); }
Wide signed_product(Word a, Word b) { return static_cast<Wide>(__int128_t{as_signed(a)} * as_signed(b)); }

/// A product's coefficient is at most (γ + 1)/2 + (1 + (n − 1)e)·γ²/2^64, and a sum's γ/2 + 2e. Neither may
/// pass γ.
bool stays_bounded(const Radix& r) {
    return 2 * (1 + (r.digits - 1) * r.wrap()) * r.radix * r.radix <= (r.radix - 1) << word_bits &&
           4 * r.wrap() <= r.radix;
}

Radix choose_radix(const BigInt& prime, unsigned count) {
    std::vector<Radix> radices = root_radices(SmoothPrime(prime));
    radices.erase(std::remove_if(radices.begin(), radices.end(), std::not_fn(stays_bounded)), radices.end());
    if (radices.empty())
        throw UnsuitablePrime{"2^a*3^b - 1 = g^n/e - 1, with n*e*g below 2^63 and 4e at most g"};
    return count == 0 ? radices.front() : radix_with(radices, count, "coefficients");
}

class Coefficients final : public Representation {
public:
    Coefficients(const BigInt& prime, const Radix& radix)
        : Representation(prime, radix.digits * (bit_length(radix.radix) + 1), radix.digits),
          gamma(radix.radix.get_ui()),
          e(radix.wrap().get_ui()),
          inverse_factor_(inverse_modulo(BigInt(1) << word_bits, prime)) {}

    unsigned carry_bits() const override { return bits() / words(); }

    std::string description() const override {
        return fmt::format("{} signed 64-bit coefficients, whose value at {:#x} is x*2^64 mod p", words(),
                           gamma);
    }

    void enter(Word* result, const BigInt& residue) const override {
        BigInt rest = (residue << word_bits) % prime();
        for (unsigned i = 0; i < words(); ++i)
            result[i] = mpz_fdiv_q_ui(rest.get_mpz_t(), rest.get_mpz_t(), gamma);
    }

    BigInt leave(const Word* a) const override {
        BigInt value = 0;
        for (unsigned i = words(); i-- > 0;) value = value * gamma + as_signed(a[i]);
        return modulo(value * inverse_factor_, prime());
    }

    bool add(Word* result, const Word* a, const Word* b) const override {
        return signed_sum(result, a, b, 1);
    }
    bool subtract(Word* result, const Word* a, const Word* b) const override {
        return signed_sum(result, a, b, ~Word{0});
    }

    const Word gamma;
    const Word e;

private:
    /// Each coefficient hands its nearest multiple of γ to the next, all at once. Nothing ripples.
    bool signed_sum(Word* result, const Word* a, const Word* b, Word sign) const {
        const std::int64_t half = as_signed(gamma / 2);
        Word incoming = 0;
        for (unsigned i = 0; i < words(); ++i) {
            const std::int64_t sum = as_signed(a[i] + sign * b[i]);
            const Word carry =
                int{sum > half} + int{sum > 3 * half} - int{sum < -half} - int{sum < -3 * half};
            result[i] = static_cast<Word>(sum) - carry * gamma + std::exchange(incoming, carry);
        }
        result[0] += incoming * e;
        return false;
    }

    BigInt inverse_factor_;
};

/// An estimate of the array that multiplies the coefficients, some rows of n products at a time.
struct CoefficientArray {
    unsigned count;
    unsigned rows;
    IntegerMultiplier multiplier;

    Cycles interval() const { return divide_up(count, rows); }

    /// The products, then the tree that sums each column.
    Cycles latency() const { return multiplier.cycles(interval()) + tree_depth(rows); }

    Structure structure() const {
        const double product_bits = 2.0 * multiplier.a_bits;
        return (multiplier.structure() + adders(product_bits) + registers(product_bits)).times(rows * count) +
               registers(count * product_bits);
    }
};

class Polynomial final : public Multiplier {
public:
    Polynomial(const BigInt& prime, const Parameters& parameters)
        : form_(prime, choose_radix(prime, parameters.at("coefficients"))),
          top_(form_.gamma / form_.e),
          negative_inverse_(Modulus(prime).negative_inverse),
          convolution_{
              form_.words(),
              parameters.at("rows") == 0 ? form_.words() : std::min(parameters.at("rows"), form_.words()),
              IntegerMultiplier::pipelined(coefficient_bits(), coefficient_bits())},
          reduction_(IntegerMultiplier::pipelined(word_bits, coefficient_bits())) {
        // The multiple's coefficients, their products with γ, and an addition after each.
        set_timing({convolution_.latency() + Cycles{2} * (reduction_.stages + 1), convolution_.interval()});
    }

    const Representation& representation() const override { return form_; }

    void multiply_stepwise(Word* result, const Word* a, const Word* b) const override {
        with_fixed_count<fewest_word_digits, most_word_digits>(
            form_.words(), [&](auto n) { multiply_coefficients(result, a, b, n); });
    }

    Structure structure() const override {
        const Structure column = reduction_.structure().times(2) + adders(3.0 * word_bits) +
                                 registers(4.0 * word_bits * (reduction_.stages + 1));
        return convolution_.structure() + column.times(form_.words());
    }

    Activity work() const override {
        return convolution_.multiplier.work(form_.words() * form_.words()) +
               reduction_.work(2.0 * form_.words());
    }
    double stage_bits() const override {
        return std::max(convolution_.multiplier.stage_bits(), reduction_.stage_bits());
    }
    std::vector<LogicPath> paths() const override {
        return {convolution_.multiplier.path(), reduction_.path(), through_adder(2.0 * word_bits)};
    }

private:
    template <class Count>
    [[gnu::noinline]] void multiply_coefficients(Word* result, const Word* a, const Word* b,
                                                 Count count) const {
        const unsigned n = count;
        std::array<Wide, max_element_words> c;
#pragma GCC unroll 16
        for (unsigned k = 0; k < n; ++k) {
            Wide low = 0;
            Wide high = 0;
#pragma GCC unroll 16
            for (unsigned i = 0; i <= k; ++i) low += signed_product(a[i], b[k - i]);
#pragma GCC unroll 16
            for (unsigned i = k + 1; i < n; ++i) high += signed_product(a[i], b[n + k - i]);
            c[k] = low + high * form_.e;
        }
        // Coefficient k of Q·M is γ·qₖ₊₁ − qₖ, and the top one (γ/e)·q₀ − qₙ₋₁. So q₀ = −C(γ)/p mod 2^64.
        Word value = 0;
        for (unsigned k = n; k-- > 0;) value = value * form_.gamma + static_cast<Word>(c[k]);
        Word q = value * negative_inverse_;
        for (unsigned k = n; k-- > 0;) {
            const Wide sum = c[k] + signed_product(q, k + 1 == n ? top_ : form_.gamma);
            q = static_cast<Word>(sum);
            result[k] = static_cast<Word>((sum - signed_product(q, 1)) >> word_bits);
        }
    }

    unsigned coefficient_bits() const { return bit_length(form_.gamma) + 1; }

    Coefficients form_;
    Word top_;
    Word negative_inverse_;
    CoefficientArray convolution_;
    IntegerMultiplier reduction_;
};

}  // namespace

MultiplierKind polynomial_kind() {
    return {"polynomial",
            {{"coefficients", 0, 64, 0, "Coefficients of an element; 0 for the fewest that stay bounded"},
             Convolution::rows_parameter()},
            construct<Polynomial>};
}

}  // namespace isovp
