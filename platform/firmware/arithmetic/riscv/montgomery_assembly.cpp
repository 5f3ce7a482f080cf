// Montgomery arithmetic by product scanning, with or without the multi-precision instructions. Those find
// their accumulator at 0, and leave it so.
#include "platform/firmware/arithmetic/riscv/assembly.h"
#include "platform/firmware/arithmetic/riscv/word_arithmetic.h"

namespace isovp::riscv {
namespace {

class Montgomery : private WordArithmetic {
public:
    Montgomery(const BigInt& prime, unsigned xlen, bool extended)
        : WordArithmetic(xlen),
          prime_(prime),
          extended_(extended),
          words_(word_length(prime) * word_bits / xlen),
          a_(operands(1, words_)),
          b_(operands(2, words_)),
          p_(constants(prime, words_)) {}

    std::string sum() {
        a_.resize(words_ + (fills_its_words() ? 1 : 0));
        reduce(chain(addc, a_, b_));
        return text("element_add");
    }

    std::string difference() {
        a_.emplace_back();
        restore(chain(subc, a_, b_));
        return text("element_sub");
    }

    // If p ≡ −1 modulo a word, a column's low word is its own quotient q, and q·p = q·(p + 1) − q. The zero
    // words of p + 1 then save products.
    std::string product() {
        const BigInt word = BigInt(1) << xlen();
        const bool minus_one = prime_ % word == word - 1;
        const Number modulus = minus_one ? constants(prime_ + 1, words_) : p_;
        Number q;
        Number t;
        for (unsigned k = 0; k < 2 * words_ - 1; ++k) {
            for (unsigned i = k < words_ ? 0 : k - words_ + 1; i <= k && i < words_; ++i) {
                accumulate(a_[i], b_[k - i]);
                if (i < q.size()) accumulate(q[i], modulus[k - i]);
            }
            if (k < words_ && !minus_one) {
                q.push_back(low_product(extended_ ? extension(acclo) : column_[0],
                                        constant(word - inverse_modulo(prime_, word))));
                accumulate(q.back(), p_[0]);
                shift_out();
            } else {
                (k < words_ ? q : t).push_back(shift_out());
            }
        }
        t.push_back(shift_out());
        if (fills_its_words()) t.push_back(shift_out());
        reduce(t);
        return text("element_mul");
    }

private:
    /// The values of funct3.
    enum Extension { mac, addc, subc, acclo };

    bool fills_its_words() const { return bit_length(prime_) == words_ * xlen(); }

    Value extension(Extension function, Value a = {}, Value b = {}) {
        return emit(fmt::format(".insn r 0x2b, {}, 0, {{0}}, {{1}}, {{2}}", static_cast<int>(function)), a, b,
                    Kind::ordered);
    }

    void accumulate(Value a, Value b) {
        if (!extended_) return add_product(column_, a, b);
        if (!b.is_zero()) extension(mac, a, b);
    }

    Value shift_out() {
        if (extended_) return extension(addc);
        const Value low = column_[0];
        column_ = {column_[1], column_[2], {}};
        return low;
    }

    Number chain(Extension function, Number a, Number b) {
        if (!extended_) return function == addc ? add(a, b) : sub(a, b);
        b.resize(a.size());
        for (std::size_t i = 0; i < a.size(); ++i) a[i] = extension(function, a[i], b[i]);
        return a;
    }

    /// Needs t below 2p.
    void reduce(Number t) {
        t.resize(words_ + 1);
        restore(chain(subc, t, p_));
    }

    /// Adds p if the top word is all ones; else that is 0.
    void restore(Number t) {
        const Value negative = t.back();
        t.pop_back();
        if (extended_) {
            extension(addc, sub({}, negative));
            for (unsigned i = 0; i < words_; ++i) result(i, extension(addc, t[i], both(p_[i], negative)));
            extension(addc);
            return;
        }
        // Word by word, so that each result leaves its register at once.
        Value carry;
        for (unsigned i = 0; i < words_; ++i) {
            Number sum = add(Number{t[i], {}}, {both(p_[i], negative)});
            sum = add(sum, {carry});
            result(i, sum[0]);
            carry = sum[1];
        }
    }

    const BigInt& prime_;
    bool extended_;
    unsigned words_;
    Number a_;
    Number b_;
    Number p_;
    Number column_ = Number(3);
};

}  // namespace

std::string montgomery_assembly(const BigInt& prime, unsigned xlen, bool multi_precision_instructions) {
    const auto fresh = [&] { return Montgomery(prime, xlen, multi_precision_instructions); };
    return fresh().product() + fresh().sum() + fresh().difference();
}

}  // namespace isovp::riscv
