#include "ip/multiplier/host_kernels.h"

#include <cstdlib>

#include "ip/multiplier/ifma_products.h"
#include "ip/multiplier/x86_kernels.h"

namespace isovp {
namespace {

bool reduce_once(Word* value, Word carry, const Modulus& modulus) {
    const bool too_large = carry != 0 || mpn_cmp(value, modulus.p.data(), modulus.words) >= 0;
    if (too_large) mpn_sub_n(value, value, modulus.p.data(), modulus.words);
    return too_large;
}

bool add(Word* result, const Word* a, const Word* b, const Modulus& modulus) {
    return reduce_once(result, mpn_add_n(result, a, b, modulus.words), modulus);
}

bool subtract(Word* result, const Word* a, const Word* b, const Modulus& modulus) {
    const bool borrow = mpn_sub_n(result, a, b, modulus.words) != 0;
    if (borrow) mpn_add_n(result, result, modulus.p.data(), modulus.words);
    return borrow;
}

void combine(const FieldOperands* row, unsigned count, const Modulus& modulus) {
    combine_with([&](auto... operands) { add(operands..., modulus); },
                 [&](auto... operands) { subtract(operands..., modulus); }, modulus.words, row, count);
}

void montgomery(Word* result, const Word* a, const Word* b, const Modulus& modulus) {
    const unsigned n = modulus.words;
    Element t;
    mpn_mul_n(t.data(), a, b, n);
    // Each row clears its lowest word, which then keeps the row's carry for one addition at the end.
    for (unsigned i = 0; i < n; ++i) {
        t[i] = mpn_addmul_1(&t[i], modulus.p.data(), n, t[i] * modulus.negative_inverse);
    }
    reduce_once(result, mpn_add_n(result, &t[n], t.data(), n), modulus);
}

Word negative_inverse_of(Word odd) {
    Word inverse = odd;  // right in 3 bits; each of Newton's steps doubles that
    for (int step = 0; step < 5; ++step) inverse *= 2 - odd * inverse;
    return 0 - inverse;
}

}  // namespace

Modulus::Modulus(const BigInt& prime)
    : negative_inverse(negative_inverse_of(prime.get_ui())),
      p(to_element(prime)),
      p_plus_one(to_element(prime + 1)),
      minus_p(to_element((BigInt(1) << (word_length(prime) * word_bits)) - prime)),
      words(word_length(prime)) {}

HostKernels portable_kernels() { return {add, subtract, combine, montgomery}; }

HostKernels fastest_kernels(const Modulus& modulus) {
    if (std::getenv("ISOVP_PORTABLE_KERNELS") != nullptr) return portable_kernels();
    HostKernels kernels = x86_kernels(modulus).value_or(portable_kernels());
    // Measured on an AMD Zen 5: a round on vectors takes as long as this many products of words, and hardly
    // longer if it serves several field products.
    constexpr unsigned vector_round = 19;
    const unsigned fewest = divide_up(vector_round, 2 * modulus.words - kernels.skipped_words);
    if (std::getenv("ISOVP_NO_IFMA") == nullptr && fewest <= ProductsTogether::most_products)
        kernels.on_vectors = ifma_products(modulus);
    if (kernels.on_vectors) kernels.fewest_on_vectors = fewest;
    return kernels;
}

}  // namespace isovp
