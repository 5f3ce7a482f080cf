// The unconventional radix of Tian et al.: n digits in radix R = 2^α·3^β, with Rⁿ ≡ e for a small e.
//
// A product is a convolution whose upper half folds in times e. Each column is then divided by R, with a
// shift and a narrow Barrett division, and its quotient carried on. The divisions run side by side.
//
// The cycles of a product, which for p751 add up to the published 16:
//   e times each digit of B                 1
//   the digit products                      stages
//   each column's sum                       ⌈log₈ rows⌉
//   with fewer than n rows, their steps     ⌈n / rows⌉, which is also the interval
//   the first division of each column       2·stages + 1
//   each further pass; the last carries     2 each
#include "ip/multiplier/convolution.h"
#include "ip/multiplier/digit_carries.h"

namespace isovp {
namespace {

/// By default: of the first few digit counts whose digits fit a word, the one with the smallest e.
Radix radix_with_digits(const BigInt& prime, unsigned digits) {
    std::vector<Radix> radices = root_radices(SmoothPrime(prime));
    const auto unusable = [](const Radix& radix) {
        return Digits::words_for(radix) > max_element_words || !has_room_for_carries(radix);
    };
    radices.erase(std::remove_if(radices.begin(), radices.end(), unusable), radices.end());
    if (radices.empty()) throw UnsuitablePrime{prime < 7 ? "2^a*3^b - 1, from 7 up" : "2^a*3^b - 1"};
    if (digits != 0) return radix_with(radices, digits, "digits");

    constexpr std::ptrdiff_t few = 4;
    const auto first = std::find_if(radices.begin(), radices.end() - 1,
                                    [](const Radix& r) { return bit_length(r.radix) < word_bits; });
    return *std::min_element(first, first + std::min(few, radices.end() - first),
                             [](const Radix& a, const Radix& b) { return a.wrap() < b.wrap(); });
}

std::optional<unsigned> given_stages(const Parameters& parameters) {
    return parameters.at("stages") != 0 ? std::optional<unsigned>(parameters.at("stages")) : std::nullopt;
}

class UnconventionalRadix final : public CorrectingMultiplier {
public:
    UnconventionalRadix(const BigInt& prime, const Parameters& parameters)
        : digits_(prime, radix_with_digits(prime, parameters.at("digits"))),
          convolution_(digits_.radix(), parameters.at("rows"), parameters.at("karatsuba"),
                       given_stages(parameters)),
          carries_(digits_.radix(), convolution_.largest_columns(), convolution_.inner_levels(),
                   given_stages(parameters)) {
        set_timing({convolution_.latency() + carries_.stages(), convolution_.interval()});
    }

    const Representation& representation() const override { return digits_; }

    void multiply_noting(Word* result, const Word* a, const Word* b, Corrections& taken) const override {
        Digits::Unpacked columns = convolution_.columns(digits_.unpack(a), digits_.unpack(b));
        carries_.divide(columns, taken);
        digits_.settle(result, columns, taken);
    }

    void multiply(Word* result, const Word* a, const Word* b) const override {
        digits_.product(result, a, b);
    }

    Structure structure() const override {
        return convolution_.structure() + carries_.circuit().structure() + conversions().structure() +
               registers(2.0 * timing().latency) + timers(timing().interval, 2);
    }

    // The logic that joins the columns of a plain residue sees those of every product.
    Activity work() const override {
        Structure joining = conversions().structure();
        joining.flip_flops = 0;
        return convolution_.work() + pass_through(carries_.circuit().structure() + joining);
    }

    std::vector<LogicPath> paths() const override {
        std::vector<LogicPath> paths = convolution_.paths();
        const PipelinedCircuit rest = carries_.circuit().then(conversions());
        paths.insert(paths.end(), rest.paths().begin(), rest.paths().end());
        return paths;
    }
    double stage_bits() const override { return longest_chain(paths()); }

    std::vector<RtlParameter> rtl_parameters() const override {
        const Radix& radix = digits_.radix();
        const unsigned digit_bits = bit_length(radix.radix);
        std::vector<RtlParameter> parameters = {
            {"Width", digits_.stored_bits()},   {"Bits", bit_length(digits_.prime())},
            {"Digits", radix.digits},           {"DigitBits", digit_bits},
            {"TopBits", bit_length(radix.top)}, {"PlaceBits", digits_.place_bits()},
            {"Radix", radix.radix, digit_bits}, {"Top", radix.top, digit_bits}};
        for (const auto& more : {convolution_.rtl_parameters(), carries_.rtl_parameters()})
            parameters.insert(parameters.end(), more.begin(), more.end());
        return parameters;
    }

private:
    /// What isovp_radix.sv has for plain residues: the choice of an operand's pieces, and a result's own way.
    PipelinedCircuit conversions() const {
        const unsigned bits = bit_length(digits_.prime());
        return column_join(bits, convolution_.column_bits(), bit_length(digits_.radix().radix))
            .then_registers(bits, (carries_.stages() - 1) / convolution_.interval())
            .beside(with_luts(multiplexers(2.0 * bits), 2.0 * bits));
    }

    Digits digits_;
    Convolution convolution_;
    DigitCarries carries_;
};

}  // namespace

MultiplierKind radix_kind() {
    return {"radix",
            {{"digits", 0, 64, 0, "Digits of an element; 0 for word-sized ones with a small e"},
             Convolution::rows_parameter(),
             {"karatsuba", 0, 8, 0,
              "Levels of Karatsuba's method; with all rows, the first is across the digits"},
             {"stages", 0, 64, 0,
              "Pipeline stages of each integer multiplier; 0 for as many as its width calls for"}},
            construct<UnconventionalRadix>};
}

}  // namespace isovp
