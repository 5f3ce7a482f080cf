// The Montgomery multiplier of Bagheri et al. (arXiv 2508.11082): one integer multiplier, used three times.
//
// The integer multiplier has rows of s word multipliers. Each row takes one word of B every two cycles.
#include "ip/multiplier/building_blocks.h"
#include "ip/multiplier/multiplier.h"
#include "ip/multiplier/residues.h"

namespace isovp {
namespace {

constexpr Cycles cycles_per_word = 2;

/// An integer product's pipeline and final sum, less the word multiplier's stages: s + 6 cycles in all for
/// two rows and one stage, as measured in the authors' Verilog.
constexpr Cycles summing_cycles = 5;

/// Two half-width additions and a subtraction with their hand-overs. Fitted: the published 87 cycles of a
/// Montgomery product, less three integer products of 22.
constexpr Cycles fitted_correction_cycles = 21;

class Montgomery final : public CorrectingMultiplier {
public:
    Montgomery(const BigInt& prime, const Parameters& parameters)
        : residues_(Residues::montgomery_form(prime)),
          width_(residues_.words() * word_bits),
          digit_bits_(parameters.at("word_bits")),
          digits_(divide_up(width_, digit_bits_)),
          rows_(std::min(parameters.at("rows"), digits_)),
          stages_(parameters.at("stages")),
          radix_(BigInt(1) << width_),
          negative_inverse_(radix_ - inverse_modulo(prime, radix_)) {
        const Cycles product = cycles_per_word * divide_up(digits_, rows_) + stages_ + summing_cycles;
        const Cycles latency = 3 * product + fitted_correction_cycles;
        set_timing({latency, latency});
    }

    const Representation& representation() const override { return residues_; }

    void multiply_noting(Word* result, const Word* a, const Word* b, Corrections& taken) const override {
        const unsigned words = residues_.words();
        const BigInt t = from_words(a, words) * from_words(b, words);
        const BigInt m = t % radix_ * negative_inverse_ % radix_;
        BigInt u = (t + m * residues_.prime()) >> width_;  // below 2p
        if (note(taken, "final subtraction", u >= residues_.prime())) u -= residues_.prime();
        to_words(result, words, u);
    }

    void multiply(Word* result, const Word* a, const Word* b) const override {
        residues_.montgomery_product(result, a, b);
    }

    Structure structure() const override {
        const double rows = rows_;
        const double width = width_;
        Structure structure;
        structure.word_multipliers = rows * digits_ * word_products();
        structure.dsp = rows * digits_ * word().structure().dsp;
        // A row merges the halves of its word products and accumulates; one more adder corrects.
        structure.word_adders = (2 * rows + 1) * width / block_bits;
        // Two operands, T and the result; per row, the word products at each stage and a running sum.
        structure.flip_flops = 5 * width + rows * (2.0 * stages_ + 1) * width;
        return structure;
    }

    Activity work() const override {
        const double digits = digits_;
        Activity work;
        work.word_products = 3 * digits * digits * word_products();
        work.word_additions = (3 * 2 * digits + 3) * width_ / block_bits;
        return work;
    }

    double stage_bits() const override { return word().stage_bits(); }

    std::vector<RtlParameter> rtl_parameters() const override {
        return {{"Width", width_},
                {"WordBits", digit_bits_},
                {"Rows", rows_},
                {"Stages", stages_},
                {"Prime", residues_.prime(), width_},
                {"NegativeInverse", negative_inverse_, width_}};
    }

private:
    IntegerMultiplier word() const { return {digit_bits_, digit_bits_, stages_}; }
    double word_products() const { return word().work(1).word_products; }

    Residues residues_;
    unsigned width_;
    unsigned digit_bits_;
    unsigned digits_;
    unsigned rows_;
    unsigned stages_;
    BigInt radix_;
    BigInt negative_inverse_;
};

}  // namespace

MultiplierKind montgomery_kind() {
    return {"montgomery",
            {{"word_bits", 8, 128, 32, "Width of a word multiplier"},
             {"rows", 1, 64, 2, "Rows of word multipliers; each takes a word of B every two cycles"},
             {"stages", 1, 8, 1, "Pipeline stages of a word multiplier"}},
            construct<Montgomery>};
}

}  // namespace isovp
