// How a multiplier wants field elements stored, and the linear operations on that form.
#pragma once

#include "ip/multiplier/host_kernels.h"

namespace isovp {

/// A result may be the same as an operand. Operands that `enter` or an operation did not produce give a
/// meaningless result, but never a fault.
class Representation {
public:
    virtual ~Representation() = default;

    const BigInt& prime() const { return prime_; }

    /// The width of an element. It also holds a plain residue.
    unsigned bits() const { return bits_; }
    unsigned words() const { return words_; }

    /// The width of its words in the RAM, which is more than `bits` for a form that is not packed.
    unsigned stored_bits() const { return words_ * word_bits; }

    /// Elements are below this multiple of p, and sums are taken modulo it.
    virtual BigInt bound() const { return prime_; }

    /// The longest carry chain of a sum.
    virtual unsigned carry_bits() const { return bits_; }

    /// For whoever writes the RTL.
    virtual std::string description() const = 0;

    /// Needs 0 ≤ residue < p.
    virtual void enter(Word* result, const BigInt& residue) const = 0;

    /// The result is in [0, p).
    virtual BigInt leave(const Word* a) const = 0;

    /// A multiplier converts with these as its second operand, and a plain residue or an element as its
    /// first.
    virtual BigInt enter_factor() const;
    virtual BigInt leave_factor() const { return 1; }

    /// Both return whether the result needed a correction by p, which a variable-time adder shows.
    virtual bool add(Word* result, const Word* a, const Word* b) const = 0;
    virtual bool subtract(Word* result, const Word* a, const Word* b) const = 0;

    /// A row of those two and of copies, one after the other.
    virtual void combine(const FieldOperands* row, unsigned count) const;

    /// Whether the form alone decides a product's words. If so,
    /// `multiply_together` takes up to `ProductsTogether::most_products`, of which none reads or writes
    /// another's result.
    virtual bool multiplies_together() const { return false; }
    virtual void multiply_together(const FieldOperands* /*products*/, unsigned /*count*/) const {}

    /// False for words that are known to be no element in this form.
    virtual bool holds(const Word* /*a*/) const { return true; }

    virtual bool is_zero(const Word* a) const { return leave(a) == 0; }
    void scale(Word* result, const Word* a, std::int32_t factor) const;

protected:
    /// `words` is for a form that is not packed.
    Representation(BigInt prime, unsigned bits, unsigned words = 0);

private:
    BigInt prime_;
    unsigned bits_;
    unsigned words_;
};

}  // namespace isovp
