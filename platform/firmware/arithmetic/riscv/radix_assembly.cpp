// The convolution and the reduction of sw/sdk/software/wide_radix.c, on digits as wide as a register. Each
// product is reduced at once.
#include "platform/firmware/arithmetic/riscv/assembly.h"
#include "platform/firmware/arithmetic/riscv/word_arithmetic.h"
#include "platform/firmware/arithmetic/software_field.h"

namespace isovp::riscv {
namespace {

class RadixField : private WordArithmetic {
public:
    RadixField(const Radix& radix, unsigned xlen)
        : WordArithmetic(xlen), r_(radix), n_(radix.digits), a_(operands(1, n_)), b_(operands(2, n_)) {}

    std::string combination(bool subtracts) {
        Number d(n_);
        Value carry;
        for (unsigned i = 0; i < n_; ++i) {
            d[i] = add(a_[i], subtracts ? sub(constant(radix_of(i) - 1), b_[i]) : b_[i]);
            carry = ripple(d, i, i + 1, carry);
        }
        for (unsigned i = 0; i < n_; ++i) {
            carry = ripple(d, i, i + 1, carry);
            result(i, d[i]);
        }
        return text(subtracts ? "element_sub" : "element_add");
    }

    std::string convolution() {
        Number after(3);
        for (unsigned i = 0; i < n_; ++i) after = add(after, diagonal_.emplace_back(product(a_[i], b_[i])));
        Number before(3);
        Number carry;
        Number c(n_);
        for (unsigned k = 0; k < n_; ++k) {
            before = add(before, diagonal_[k]);
            after = sub(after, diagonal_[k]);
            Number sum = sub(cross(0, k), before);
            if (k + 1 < n_) sum = add(sum, wrapped(sub(cross(k + 1, n_ - 1), after)));
            carry = divide(add(sum, carry), radix_of(k), c[k]);
        }
        const Value second_carry = divide(add(carry, {c[0]}), r_.radix, c[0])[0];
        ripple(c, 0, 2, ripple(c, 1, n_, sub({}, second_carry)));
        results(c);
        return text("element_mul");
    }

private:
    const BigInt& radix_of(unsigned position) const { return position + 1 == n_ ? r_.top : r_.radix; }

    /// Carries come and go negated, so that one of 1 is a mask.
    Value ripple(Number& d, unsigned from, unsigned end, Value carry) {
        for (unsigned i = from; i < end; ++i) {
            const Value radix = constant(radix_of(i));
            const Value sum = sub(d[i], carry);
            carry = mask_at_least(sum, radix);
            d[i] = sub(sum, both(radix, carry));
        }
        return carry;
    }

    Number cross(unsigned i, unsigned j) {
        Number sum(3);
        if ((i + j) % 2 == 0) {
            const Number& middle = diagonal_[(i + j) / 2];
            const Number twice = add(middle, middle);
            sum = {twice[0], twice[1], {}};
        }
        for (; i < j; ++i, --j) add_product(sum, add(a_[i], a_[j]), add(b_[i], b_[j]));
        return sum;
    }

    Number wrapped(const Number& x) {
        if (r_.wrap() <= 3) return r_.wrap() == 1 ? x : add(add(x, x), r_.wrap() == 3 ? x : Number());
        const Value e = constant(r_.wrap());
        const Number low = product(x[0], e);
        const Number middle = product(x[1], e);
        return add(Number{low[0], low[1], middle[1]}, {{}, middle[0], low_product(x[2], e)});
    }

    /// By Möller and Granlund's division of two words by one ("Improved division by invariant integers"),
    /// with masks for its branches. The quotient must have a word fewer than x.
    Number divide(Number x, const BigInt& divisor, Value& remainder) {
        const int width = static_cast<int>(xlen());
        const int shift = width - static_cast<int>(bit_length(divisor));
        const Value d = constant(divisor << shift);
        const Value reciprocal =
            constant(((BigInt(1) << 2 * xlen()) - 1) / (divisor << shift) - (BigInt(1) << xlen()));
        for (std::size_t i = x.size(); i-- > 0;)
            x[i] = add(with_immediate("slli", x[i], shift),
                       i == 0 ? Value() : with_immediate("srli", x[i - 1], width - shift));
        Number quotient(x.size() - 1);
        Value rest = x.back();
        for (std::size_t i = quotient.size(); i-- > 0;) {
            const Number estimate = add(product(reciprocal, rest), {x[i], with_immediate("addi", rest, 1)});
            rest = sub(x[i], low_product(estimate[1], d));
            const Value too_large = sub({}, less(estimate[0], rest));
            rest = add(rest, both(d, too_large));
            const Value too_small = mask_at_least(rest, d);
            rest = sub(rest, both(d, too_small));
            quotient[i] = sub(add(estimate[1], too_large), too_small);
        }
        remainder = with_immediate("srli", rest, shift);
        return quotient;
    }

    const Radix& r_;
    unsigned n_;
    Number a_;
    Number b_;
    std::vector<Number> diagonal_;
};

}  // namespace

std::string radix_assembly(const BigInt& prime, unsigned xlen) {
    const std::optional<Radix> radix = software_radix(prime, xlen);
    if (!radix) return "";
    const auto fresh = [&] { return RadixField(*radix, xlen); };
    return fresh().convolution() + fresh().combination(false) + fresh().combination(true);
}

}  // namespace isovp::riscv
