#include "ip/multiplier/representation.h"

#include <algorithm>

namespace isovp {

Representation::Representation(BigInt prime, unsigned bits, unsigned words)
    : prime_(std::move(prime)),
      bits_(std::max(bits, bit_length(prime_))),
      words_(std::max(words, divide_up(bits_, word_bits))) {}

// R² mod p, where an element is x·R.
BigInt Representation::enter_factor() const {
    Element factor{};
    enter(factor.data(), 1);
    enter(factor.data(), from_words(factor.data(), words_));
    return from_words(factor.data(), words_);
}

void Representation::combine(const FieldOperands* row, unsigned count) const {
    combine_with([this](auto... operands) { add(operands...); },
                 [this](auto... operands) { subtract(operands...); }, words_, row, count);
}

void Representation::scale(Word* result, const Word* a, std::int32_t factor) const {
    Element sum;
    Element power;
    std::fill_n(sum.data(), words_, 0);
    std::copy_n(a, words_, power.data());
    if (factor < 0) subtract(power.data(), sum.data(), power.data());
    for (std::int64_t rest = std::abs(std::int64_t{factor}); rest != 0; rest >>= 1) {
        if ((rest & 1) != 0) add(sum.data(), sum.data(), power.data());
        add(power.data(), power.data(), power.data());
    }
    std::copy_n(sum.data(), words_, result);
}

}  // namespace isovp
