#include "ip/multiplier/x86_kernels.h"

#if defined(__x86_64__)
#include <cpuid.h>

#include <algorithm>
#include <tuple>
#include <utility>
#endif

namespace isovp {

#if defined(__x86_64__)

using Product = void(Word*, const Word*, const Word*, const Modulus&);
extern "C" Product isovp_montgomery_1, isovp_montgomery_2, isovp_montgomery_3, isovp_montgomery_4,
    isovp_montgomery_5, isovp_montgomery_6, isovp_montgomery_7, isovp_montgomery_8;
extern "C" Product isovp_montgomery_6_on_5, isovp_montgomery_7_on_3, isovp_montgomery_8_on_3,
    isovp_montgomery_8_on_7, isovp_montgomery_10_on_4, isovp_montgomery_11_on_10, isovp_montgomery_12_on_5;

static_assert(offsetof(Modulus, p) == 8 && offsetof(Modulus, p_plus_one) == 520, "as in x86_montgomery.S");

namespace {

// All kernels rely on 2p < 2^(64n): a sum of two residues then has no carry out of its top word.

/// result = t − p if that is not negative, else t. There is no branch: the host would mispredict half of
/// them.
template <unsigned n>
inline void reduce_once(Word* result, const Word* t, const Word* p) {
    Word word = 0;
    asm volatile(
        "clc\n"
        ".set .Li, 0\n .rept %c[n]\n"
        "  mov .Li(%[t]), %[word]; sbb .Li(%[p]), %[word]; mov %[word], .Li(%[result])\n"
        ".set .Li, .Li + 8\n .endr\n"
        ".set .Li, 0\n .rept %c[n]\n"
        "  mov .Li(%[result]), %[word]; cmovc .Li(%[t]), %[word]; mov %[word], .Li(%[result])\n"
        ".set .Li, .Li + 8\n .endr\n"
        : [word] "=&r"(word)
        : [result] "r"(result), [t] "r"(t), [p] "r"(p), [n] "i"(n)
        : "memory", "cc");
}

const Element zero{};
const HostKernels portable = portable_kernels();

/// Without a branch, for the same reason.
inline const Word* or_zero(bool wanted, const Element& value) {
    const Word* chosen = zero.data();
    asm("test %[wanted], %[wanted]; cmovnz %[value], %[chosen]"
        : [chosen] "+r"(chosen)
        : [wanted] "r"(wanted), [value] "r"(value.data())
        : "cc");
    return chosen;
}

// Nearly always the top words tell whether a sum or a difference needs a correction. One pass on two carry
// chains then does it all.
template <unsigned n>
bool add(Word* result, const Word* a, const Word* b, const Modulus& modulus) {
    const Word top = a[n - 1] + b[n - 1];
    if (modulus.p[n - 1] - top <= 1) return portable.add(result, a, b, modulus);
    const bool too_large = top > modulus.p[n - 1];
    Word word = 0;
    asm volatile(
        "xor %k[word], %k[word]\n"
        ".set .Li, 0\n .rept %c[n]\n"
        "  mov .Li(%[a]), %[word]; adcx .Li(%[b]), %[word]\n"
        "  adox .Li(%[correction]), %[word]; mov %[word], .Li(%[result])\n"
        ".set .Li, .Li + 8\n .endr\n"
        : [word] "=&r"(word)
        : [result] "r"(result), [a] "r"(a), [b] "r"(b), [correction] "r"(or_zero(too_large, modulus.minus_p)),
          [n] "i"(n)
        : "memory", "cc");
    return too_large;
}

template <unsigned n>
bool subtract(Word* result, const Word* a, const Word* b, const Modulus& modulus) {
    if (a[n - 1] == b[n - 1]) return portable.subtract(result, a, b, modulus);
    const bool negative = a[n - 1] < b[n - 1];
    Word word = 0;
    asm volatile(
        "xor %k[word], %k[word]; stc\n"
        ".set .Li, 0\n .rept %c[n]\n"
        "  mov .Li(%[b]), %[word]; not %[word]; adcx .Li(%[a]), %[word]\n"
        "  adox .Li(%[correction]), %[word]; mov %[word], .Li(%[result])\n"
        ".set .Li, .Li + 8\n .endr\n"
        : [word] "=&r"(word)
        : [result] "r"(result), [a] "r"(a), [b] "r"(b), [correction] "r"(or_zero(negative, modulus.p)),
          [n] "i"(n)
        : "memory", "cc");
    return negative;
}

template <unsigned n>
[[gnu::flatten]] void combine(const FieldOperands* row, unsigned count, const Modulus& modulus) {
    combine_with([&](auto... operands) { add<n>(operands..., modulus); },
                 [&](auto... operands) { subtract<n>(operands..., modulus); }, n, row, count);
}

/// t[0..n) += factor·x[0..n), on two carry chains. Returns the word that is carried out.
template <unsigned n>
inline Word add_row(Word* t, const Word* x, Word factor) {
    Word low = 0;
    Word high = 0;
    Word carry = 0;
    asm volatile(
        "xor %k[carry], %k[carry]\n"
        ".set .Li, 0\n .rept %c[n] / 2\n"
        "  mulx .Li(%[x]), %[low], %[high]; adcx .Li(%[t]), %[low]; adox %[carry], %[low]\n"
        "  mov %[low], .Li(%[t])\n"
        "  mulx .Li+8(%[x]), %[low], %[carry]; adcx .Li+8(%[t]), %[low]; adox %[high], %[low]\n"
        "  mov %[low], .Li+8(%[t])\n"
        ".set .Li, .Li + 16\n .endr\n"
        ".if %c[n] & 1\n"
        "  mulx .Li(%[x]), %[low], %[high]; adcx .Li(%[t]), %[low]; adox %[carry], %[low]\n"
        "  mov %[low], .Li(%[t]); mov %[high], %[carry]\n"
        ".endif\n"
        "mov $0, %k[low]; adcx %[low], %[carry]; adox %[low], %[carry]\n"
        : [low] "=&r"(low), [high] "=&r"(high), [carry] "=&r"(carry)
        : [t] "r"(t), [x] "r"(x), "d"(factor), [n] "i"(n)
        : "memory", "cc");
    return carry;
}

template <unsigned n>
void montgomery(Word* result, const Word* a, const Word* b, const Modulus& modulus) {
    std::array<Word, std::size_t{2} * n> t;
    for (unsigned i = 0; i < n; ++i) t[i] = 0;
    for (unsigned i = 0; i < n; ++i) {
        const Word carry = add_row<n>(&t[i], a, b[i]);
        t[i + n] = carry + add_row<n>(&t[i], modulus.p.data(), t[i] * modulus.negative_inverse);
    }
    reduce_once<n>(result, &t[n], modulus.p.data());
}

/// A product for a p + 1 that begins with zero words, as that of a SIKE or SQIsign prime does.
struct ProductOnZeros {
    unsigned words;
    unsigned zeros;
    Product* product;
};

/// Of two for one width, the later is the quicker.
constexpr std::array<ProductOnZeros, 7> products_on_zeros = {{{6, 5, isovp_montgomery_6_on_5},
                                                              {7, 3, isovp_montgomery_7_on_3},
                                                              {8, 3, isovp_montgomery_8_on_3},
                                                              {8, 7, isovp_montgomery_8_on_7},
                                                              {10, 4, isovp_montgomery_10_on_4},
                                                              {11, 10, isovp_montgomery_11_on_10},
                                                              {12, 5, isovp_montgomery_12_on_5}}};

/// Up to 8 words the sum fits the registers: see x86_montgomery.S.
template <unsigned n>
constexpr Product* product_of_width() {
    constexpr std::array in_registers = {isovp_montgomery_1, isovp_montgomery_2, isovp_montgomery_3,
                                         isovp_montgomery_4, isovp_montgomery_5, isovp_montgomery_6,
                                         isovp_montgomery_7, isovp_montgomery_8};
    if constexpr (n <= in_registers.size()) {
        return in_registers[n - 1];
    } else {
        return montgomery<n>;
    }
}

template <unsigned... index>
constexpr auto kernels_by_width(std::integer_sequence<unsigned, index...> /*indices*/) {
    return std::array{std::tuple(&add<index + 1>, &subtract<index + 1>, &combine<index + 1>,
                                 product_of_width<index + 1>())...};
}

bool host_has_mulx_and_adx() {
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    constexpr unsigned wanted = bit_BMI2 | bit_ADX;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ebx & wanted) == wanted;
}

}  // namespace

std::optional<HostKernels> x86_kernels(const Modulus& modulus) {
    static constexpr auto kernels =
        kernels_by_width(std::make_integer_sequence<unsigned, max_prime_bits / word_bits>());
    static const bool supported = host_has_mulx_and_adx();
    const bool spare_bit = modulus.p[modulus.words - 1] >> (word_bits - 1) == 0;
    if (!supported || !spare_bit || modulus.words > kernels.size()) return std::nullopt;
    const auto [sum, difference, row, product] = kernels[modulus.words - 1];
    HostKernels chosen{sum, difference, row, product};
    for (const auto& [words, zeros, faster] : products_on_zeros) {
        if (modulus.words != words || mpn_zero_p(modulus.p_plus_one.data(), zeros) == 0) continue;
        chosen.product_on_words = faster;
        chosen.skipped_words = zeros;
    }
    return chosen;
}

#else

std::optional<HostKernels> x86_kernels(const Modulus& /*modulus*/) { return std::nullopt; }

#endif

}  // namespace isovp
