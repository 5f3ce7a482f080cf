// High-radix Montgomery multiplication (Orup) on a systolic array, as in Koziel et al.
//
// With M = p·(−p⁻¹ mod 2^k), a quotient digit is just the lowest digit of the sum. Elements are x·2^(ks) mod
// p, and only below 2M: there is no final subtraction.
#include <fmt/format.h>

#include <array>
#include <deque>

#include "ip/multiplier/host_kernels.h"
#include "ip/multiplier/multiplier.h"
#include "ip/multiplier/pipelined_circuit.h"

namespace isovp {
namespace {

/// Loading the operands and unloading the result. Fitted to the published 100 and 69 cycles for 32 digits.
constexpr Cycles fitted_latency_overhead = 4;
constexpr Cycles fitted_interval_overhead = 5;

BigInt negative_inverse(const BigInt& odd, unsigned bits) {
    const BigInt radix = BigInt(1) << bits;
    return radix - inverse_modulo(odd, radix);
}

/// Synthesis builds a carry-save tree with a row for each bit of a constant, and only then removes those that
/// are 0. Where two of three rows are left, their full adders become half adders.
unsigned rows_of_half_adders(const BigInt& constant, unsigned bits) {
    std::deque<bool> rows;
    for (unsigned i = 0; i < bits; ++i) rows.push_back(mpz_tstbit(constant.get_mpz_t(), i) != 0);
    unsigned count = 0;
    while (rows.size() > 2) {
        const auto left = std::count(rows.begin(), rows.begin() + 3, true);
        rows.erase(rows.begin(), rows.begin() + 3);
        rows.insert(rows.end(), {left >= 1, left >= 2});
        if (left == 2) ++count;
    }
    return count;
}

class Unreduced final : public Representation {
public:
    Unreduced(const BigInt& prime, const BigInt& multiple, unsigned factor_bits)
        : Representation(prime, bit_length(2 * multiple)),
          bound_(2 * multiple),
          kernels_(fastest_kernels(bound_)),
          factor_bits_(factor_bits),
          inverse_factor_(inverse_modulo(BigInt(1) << factor_bits, prime)) {}

    BigInt bound() const override { return from_words(bound_.p.data(), words()); }
    std::string description() const override {
        return fmt::format("x*2^{} mod p, below {}", factor_bits_, to_hex(bound()));
    }
    void enter(Word* result, const BigInt& residue) const override {
        to_words(result, words(), (residue << factor_bits_) % prime());
    }
    BigInt leave(const Word* a) const override { return from_words(a, words()) * inverse_factor_ % prime(); }
    bool add(Word* result, const Word* a, const Word* b) const override {
        return kernels_.add(result, a, b, bound_);
    }
    bool subtract(Word* result, const Word* a, const Word* b) const override {
        return kernels_.subtract(result, a, b, bound_);
    }
    void combine(const FieldOperands* row, unsigned count) const override {
        kernels_.combine(row, count, bound_);
    }

private:
    Modulus bound_;
    HostKernels kernels_;
    unsigned factor_bits_;
    BigInt inverse_factor_;
};

class Systolic final : public Multiplier {
public:
    Systolic(const BigInt& prime, const Parameters& parameters)
        : k_(parameters.at("digit_bits")),
          multiple_(prime * negative_inverse(prime, k_)),
          digits_(divide_up(bit_length(multiple_) + 2, k_)),  // 2^(ks) > 4M
          form_(prime, multiple_, k_ * digits_),
          quotient_factor_(negative_inverse(multiple_, k_ * digits_)),
          modulus_(padded_multiple()),
          kernels_(fastest_kernels(modulus_)) {
        // A digit enters every other cycle, and the last one then passes all s elements.
        set_timing({3 * digits_ + fitted_latency_overhead, 2 * digits_ + fitted_interval_overhead,
                    parameters.at("ways")});
    }

    const Representation& representation() const override { return form_; }

    void multiply_stepwise(Word* result, const Word* a, const Word* b) const override {
        const BigInt mask = (BigInt(1) << k_) - 1;
        const BigInt x = from_words(a, form_.words());
        const BigInt y = from_words(b, form_.words());
        BigInt sum = 0;
        for (unsigned i = 0; i <= digits_; ++i)
            sum = ((sum + (sum & mask) * multiple_) >> k_) + (x >> (k_ * i) & mask) * y;
        to_words(result, form_.words(), sum);
    }

    /// The quotient digits together are the Q that makes A·B + Q·M divisible by 2^(ks).
    void multiply(Word* result, const Word* a, const Word* b) const override {
        if (multiply_by_words(result, a, b)) return;
        mpz_t x;
        mpz_t y;
        const unsigned bits = k_ * digits_;
        mpz_mul(product_.get_mpz_t(), mpz_roinit_n(x, a, form_.words()), mpz_roinit_n(y, b, form_.words()));
        mpz_tdiv_r_2exp(low_.get_mpz_t(), product_.get_mpz_t(), bits);
        quotient_ = low_ * quotient_factor_;
        mpz_tdiv_r_2exp(quotient_.get_mpz_t(), quotient_.get_mpz_t(), bits);
        mpz_addmul(product_.get_mpz_t(), quotient_.get_mpz_t(), multiple_.get_mpz_t());
        product_ >>= bits;
        to_words(result, form_.words(), product_);
    }

    Structure structure() const override {
        const double ways = timing().ways;
        Structure structure = (element() + held_by_element().times(ways)).times(digits_) +
                              constant_multipliers() + operands_of_way().times(ways) +
                              constants(digits_ * k_) + registers(timing().latency) +
                              timers(timing().interval, 2 * ways);
        // On an FPGA, what an element holds for the ways is in RAMs of LUTs, four of which take six bits. A
        // LUT chooses each bit of B, and one each bit of a way's first operand.
        structure.lut_ram_bits = held_by_element().flip_flops * ways * digits_;
        structure.luts = (4.0 / 3 + 1 + ways) * k_ * digits_ + timers(timing().interval, 2 * ways).luts;
        for (unsigned j = 0; j < digits_; ++j) {
            const Structure constant = constant_product(k_, constant_of(j)).structure();
            structure.dsp += constant.dsp;
            structure.luts += product().luts + constant.luts + luts_of_sum(constant.dsp != 0);
        }
        return structure;
    }

    // The way's first operand moves down by a digit in each round, so on average half of it is still there.
    Activity work() const override {
        const double rounds = digits_ + 1;
        return pass_through(element().times(digits_) + constant_multipliers()).times(rounds) +
               pass_through(operands_of_way()).times(1 + rounds / 4) +
               pass_through(held_by_element().times(digits_));
    }

    // With two ways, an element's digit of B changes in each cycle, and comes through two multiplexers.
    Activity wasted_work() const override {
        const Activity of_round = work_of_late_operand(k_, k_) + pass_through(multiplexers(2.0 * k_));
        return of_round.times((timing().ways - 1.0) * digits_ * (digits_ + 1));
    }

    std::vector<LogicPath> paths() const override {
        return {through_gates(2) + fanning_out(k_) + through_gates(timing().ways) + fanning_out(k_) +
                through_gates(1) + through_carry_save_tree(k_ + most_ones_in_a_digit() + 2) +
                through_adder(2.0 * k_)};
    }

    /// A DSP block adds its own product, so only the two-word sum is left.
    double stage_bits() const override { return 2.0 * k_; }

    std::vector<RtlParameter> rtl_parameters() const override {
        return {{"Width", form_.stored_bits()},
                {"DigitBits", k_},
                {"Digits", digits_},
                {"Ways", timing().ways},
                {"Multiple", multiple_, form_.stored_bits()}};
    }

private:
    /// The host's Montgomery product divides by a whole number of words, so M gets as many words as the
    /// digits need.
    Modulus padded_multiple() const {
        Modulus modulus(multiple_);
        modulus.words = divide_up(k_ * digits_, word_bits);
        return modulus;
    }

    /// With B shifted up to that many words, the host's product is the result modulo M. The result lies from
    /// A·B / 2^(ks) up to M more, so the top words tell whether M is to be added. Returns false, with nothing
    /// written, in the rare case that they do not, and for very wide primes or digits.
    bool multiply_by_words(Word* result, const Word* a, const Word* b) const {
        const unsigned n = modulus_.words;
        const unsigned top = form_.words() - 1;
        if (n > max_element_words / 2 || k_ * digits_ >= (top + 2) * word_bits) return false;
        Element x;
        Element y;
        x[n - 1] = y[n - 1] = 0;
        copy_words(x.data(), a, top + 1);
        copy_words(y.data(), b, top + 1);
        if (const unsigned shift = n * word_bits - k_ * digits_; shift != 0)
            mpn_lshift(y.data(), y.data(), n, shift);
        kernels_.montgomery(x.data(), x.data(), y.data(), modulus_);
        const auto least =
            static_cast<Word>(__uint128_t{a[top]} * b[top] >> (k_ * digits_ - top * word_bits));
        if (x[top] - least <= 2) return false;
        if (x[top] < least) mpn_add_n(x.data(), x.data(), modulus_.p.data(), n);
        copy_words(result, x.data(), top + 1);
        return true;
    }

    // The parts of isovp_systolic.sv. An element adds aᵢ·bⱼ, a carry and the digit from above, and passes on
    // aᵢ, q, its carry and its digit.
    Structure element() const {
        return product() + full_adders(3.0 * k_) + gates(k_) + multiplexers(k_, timing().ways) +
               registers(4.0 * k_ + 4);
    }
    Structure product() const { return plain_product(k_, k_).structure(); }
    /// An element adds one or two products, a carry and a digit. A product in one DSP block takes a term in
    /// there. Yosys maps the rest for the least depth, so the function of four terms that goes into each bit
    /// of the carry chain has eight inputs, and takes four LUTs. These are its counts for such a sum alone.
    double luts_of_sum(bool with_constant) const {
        constexpr std::array<double, 3> luts_per_bit = {1, 1.5, 5.4};
        const unsigned terms = (with_constant ? 4 : 3) - (k_ <= dsp_bits ? 1 : 0);
        return luts_per_bit.at(terms - 2) * 2 * k_;
    }
    /// An element multiplies q by its digit of (M + 1) / 2^k.
    BigInt constant_of(unsigned index) const {
        return ((multiple_ + 1) >> k_ * (index + 1)) % (BigInt(1) << k_);
    }
    /// Each 1 in such a digit takes a row of full adders. A half adder is three gates.
    Structure constant_multipliers() const {
        Structure all;
        for (unsigned j = 0; j < digits_; ++j) {
            const BigInt digit = constant_of(j);
            all = all + (full_adders(ones_in(digit)) + gates(3.0 * rows_of_half_adders(digit, k_))).times(k_);
        }
        return all;
    }
    unsigned most_ones_in_a_digit() const {
        unsigned most = 0;
        for (unsigned j = 0; j < digits_; ++j) most = std::max(most, ones_in(constant_of(j)));
        return most;
    }
    /// For one way: a digit of B, and one of the result.
    Structure held_by_element() const { return multiplexers(1.5 * k_) + registers(2.0 * k_); }
    Structure operands_of_way() const {
        const double bits = std::min(digits_ * k_, form_.stored_bits());
        return multiplexers(bits) + registers(2 * bits);
    }

    unsigned k_;
    BigInt multiple_;
    unsigned digits_;
    Unreduced form_;
    BigInt quotient_factor_;
    Modulus modulus_;
    HostKernels kernels_;
    mutable BigInt product_;  ///< these three only spare the host their allocation
    mutable BigInt low_;
    mutable BigInt quotient_;
};

}  // namespace

MultiplierKind systolic_kind() {
    return {"systolic",
            {{"digit_bits", 2, 128, 24, "The radix is 2 to this power"},
             {"ways", 1, 2, 1, "With 2, a second product fills the cycles in which an element idles"}},
            construct<Systolic>};
}

}  // namespace isovp
