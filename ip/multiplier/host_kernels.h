// The host's fastest way to add, subtract and Montgomery-multiply residues.
#pragma once

#include <memory>

#include "ip/core/element.h"
#include "ip/core/field_operation.h"

namespace isovp {

/// An odd modulus p, in the form that the kernels read. The assembly relies on the order of the members.
struct Modulus {
    explicit Modulus(const BigInt& prime);

    Word negative_inverse;  ///< −p⁻¹ mod 2^64
    Element p;
    Element p_plus_one;
    Element minus_p;  ///< modulo 2^(64·words)
    unsigned words;
};

/// An operation, and the words of its result and its operands.
struct FieldOperands {
    Word* result;
    const Word* a;
    const Word* b;
    FieldOperation operation = FieldOperation::mul;
};

/// Carries out a row of sums, differences and copies, one after the other.
template <class Add, class Subtract>
void combine_with(Add add, Subtract subtract, unsigned words, const FieldOperands* row, unsigned count) {
    for (const FieldOperands* next = row; next != row + count; ++next) {
        if (next->operation == FieldOperation::add) {
            add(next->result, next->a, next->b);
        } else if (next->operation == FieldOperation::sub) {
            subtract(next->result, next->a, next->b);
        } else {
            copy_words(next->result, next->a, words);
        }
    }
}

/// Montgomery products on the host's vectors. One alone mostly waits for itself, so several take little
/// longer.
class ProductsTogether {
public:
    /// More than this gain nothing from each other.
    static constexpr unsigned most_products = 4;

    virtual ~ProductsTogether() = default;

    /// None may read or write another's result.
    virtual void multiply(const FieldOperands* products, unsigned count) const = 0;
};

/// Each needs a, b < p and gives a result below p, which may be stored over an operand.
struct HostKernels {
    /// Both return whether they corrected by p.
    bool (*add)(Word* result, const Word* a, const Word* b, const Modulus& modulus);
    bool (*subtract)(Word* result, const Word* a, const Word* b, const Modulus& modulus);
    /// A row of those two and of copies, without a call for each.
    void (*combine)(const FieldOperands* row, unsigned count, const Modulus& modulus);
    void (*product_on_words)(Word* result, const Word* a, const Word* b, const Modulus& modulus);

    unsigned skipped_words = 0;  ///< the zeros of p + 1, which that product does not multiply by

    std::shared_ptr<const ProductsTogether> on_vectors = nullptr;
    /// From this many at once, those are the quicker.
    unsigned fewest_on_vectors = ~0U;

    /// a·b·2^(−64·words) mod p. If 4p fits the words, it also takes an a below 2p with a b below 2^(64·words
    /// − 1).
    void montgomery(Word* result, const Word* a, const Word* b, const Modulus& modulus) const {
        if (fewest_on_vectors != 1) return product_on_words(result, a, b, modulus);
        const FieldOperands product{result, a, b};
        on_vectors->multiply(&product, 1);
    }

    /// The same for products of which none reads or writes another's result.
    void montgomery(const FieldOperands* products, unsigned count, const Modulus& modulus) const {
        if (count >= fewest_on_vectors) return on_vectors->multiply(products, count);
        for (unsigned i = 0; i < count; ++i)
            product_on_words(products[i].result, products[i].a, products[i].b, modulus);
    }
};

/// On GMP's `mpn` functions: any host, any width.
HostKernels portable_kernels();

/// Specialised for the width and for this host where that is possible. The results are the same. The
/// environment variable ISOVP_PORTABLE_KERNELS chooses the portable ones, and ISOVP_NO_IFMA those on words.
HostKernels fastest_kernels(const Modulus& modulus);

}  // namespace isovp
