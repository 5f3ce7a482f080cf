// IFMA multiplies eight pairs of 52-bit limbs, and adds the low or the high halves to eight sums of 64 bits.
// So a product cuts its operands' words into limbs, runs Montgomery's method with a round for each limb, and
// joins the limbs again.
//
// A carry that runs through a whole limb would need a loop. That is very rare, so such a product goes to
// the portable kernels.
#include "ip/multiplier/ifma_products.h"

#if defined(__x86_64__)
// GCC 12 takes the vectors that its own intrinsics leave undefined for faults.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop

#include <algorithm>
#include <cstring>

// NOLINTBEGIN(portability-simd-intrinsics, modernize-avoid-c-arrays): std::array drops a vector's alignment
#define ISOVP_IFMA gnu::target("avx512f,avx512bw,avx512dq,avx512ifma,avx512vbmi")

namespace isovp {
namespace {

using Vector = __m512i;

constexpr unsigned lanes = 8;
constexpr unsigned vector_bytes = 64;
constexpr int limb_bits = 52;
constexpr Word limb_mask = (Word{1} << limb_bits) - 1;

/// Bytes that are picked from two vectors in a row, or else are 0.
struct Gather {
    alignas(vector_bytes) std::array<std::uint8_t, vector_bytes> from{};
    std::uint64_t wanted = 0;

    void pick(unsigned place, int source) {
        if (source < 0 || source >= static_cast<int>(2 * vector_bytes)) return;
        from[place] = source;
        wanted |= std::uint64_t{1} << place;
    }

    [[ISOVP_IFMA, gnu::always_inline]] Vector operator()(Vector low, Vector high) const {
        return _mm512_maskz_permutex2var_epi8(wanted, low, _mm512_load_si512(from.data()), high);
    }
};

template <unsigned count>
struct Vectors {
    Vector at[count];

    /// The next vector, or 0 beyond the last.
    [[ISOVP_IFMA, gnu::always_inline]] Vector or_zero(unsigned index) const {
        return index < count ? at[index] : _mm512_setzero_si512();
    }
    /// That vector of the number which has its lanes one place higher, or lower.
    [[ISOVP_IFMA, gnu::always_inline]] Vector raised(unsigned index) const {
        return _mm512_alignr_epi64(at[index], or_zero(index - 1), lanes - 1);
    }
    [[ISOVP_IFMA, gnu::always_inline]] Vector lowered(unsigned index) const {
        return _mm512_alignr_epi64(or_zero(index + 1), at[index], 1);
    }

    /// In digits of that many bits.
    static Vectors of(const BigInt& number, unsigned bits) {
        std::array<Word, std::size_t{count} * lanes> digits{};
        for (unsigned i = 0; i < digits.size(); ++i)
            digits[i] = BigInt(number >> (i * bits)).get_ui() & ~Word{0} >> (word_bits - bits);
        Vectors result;
        std::memcpy(&result, digits.data(), sizeof result);
        return result;
    }
};

/// For a modulus whose words fill `word_vectors`, and whose limbs fill `limb_vectors`.
template <unsigned word_vectors, unsigned limb_vectors>
class IfmaProducts final : public ProductsTogether {
public:
    explicit IfmaProducts(const Modulus& modulus);

    void multiply(const FieldOperands* products, unsigned count) const override {
        // More at once than the host has registers for would be slower.
        constexpr unsigned at_once = limb_vectors <= 2 ? most_products : 2;
        for (; count >= at_once; count -= at_once, products += at_once) multiply_together<at_once>(products);
        if (count == 1) multiply_together<1>(products);
        if (at_once > 2 && count == 2) multiply_together<2>(products);
        if (at_once > 3 && count == 3) multiply_together<std::min(3U, at_once)>(products);
    }

private:
    using Words = Vectors<word_vectors>;
    using Limbs = Vectors<limb_vectors>;

    /// How one operand's words become limbs: each takes eight bytes, and drops 0 or 4 low bits.
    struct Cut {
        Gather bytes[limb_vectors];
        Limbs shifts;
    };

    /// A round adds q times this, and divides by 2^52. So `low` has it without its lowest limb.
    struct Multiple {
        Limbs low;
        Limbs high;
    };

    static Cut cut_for(int left_shift);

    [[ISOVP_IFMA, gnu::always_inline]] Words load(const Word* words) const {
        Words loaded;
#pragma GCC unroll 8
        for (unsigned i = 0; i < word_vectors; ++i)
            loaded.at[i] = _mm512_maskz_loadu_epi64(lanes_of(i), words + std::size_t{i} * lanes);
        return loaded;
    }

    [[ISOVP_IFMA, gnu::always_inline]] void store(Word* words, const Words& value) const {
#pragma GCC unroll 8
        for (unsigned i = 0; i < word_vectors; ++i)
            _mm512_mask_storeu_epi64(words + std::size_t{i} * lanes, lanes_of(i), value.at[i]);
    }

    /// That hold words.
    __mmask8 lanes_of(unsigned word_vector) const {
        return word_vector + 1 < word_vectors ? 0xff : top_lanes_;
    }

    /// The bits above each limb are not 0, but IFMA ignores them.
    [[ISOVP_IFMA, gnu::always_inline]] Limbs limbs_of(const Word* words, const Cut& cut) const {
        const Words whole = load(words);
        Limbs limbs;
#pragma GCC unroll 8
        for (unsigned i = 0; i < limb_vectors; ++i) {
            const unsigned first = std::max(i, 1U) - 1;
            limbs.at[i] =
                _mm512_srlv_epi64(cut.bytes[i](whole.at[first], whole.or_zero(first + 1)), cut.shifts.at[i]);
        }
        return limbs;
    }

    /// Adds q times the multiple, for a q that clears the lowest limb, and drops that limb. Then it adds what
    /// a times b has for the new place: the high halves with this limb of b, and the low ones with the next.
    /// The multiple must be 0 in its first `zero_vectors`.
    template <bool is_plain, unsigned zero_vectors = 0>
    [[ISOVP_IFMA, gnu::always_inline]] void round(Limbs& sum, const Limbs& a, const Word* b) const {
        const Multiple& multiple = is_plain ? plain_ : friendly_;
        const Vector zero = _mm512_setzero_si512();
        Vector q = _mm512_broadcastq_epi64(_mm512_castsi512_si128(sum.at[0]));
        const Vector cleared =
            is_plain ? _mm512_add_epi64(sum.at[0], _mm512_set1_epi64(limb_mask)) : sum.at[0];
        if (is_plain)
            q = _mm512_madd52lo_epu64(zero, q,
                                      _mm512_set1_epi64(static_cast<long long>(modulus_.negative_inverse)));
        const Vector this_limb = _mm512_set1_epi64(static_cast<long long>(b[0]));
        const Vector next_limb = _mm512_set1_epi64(static_cast<long long>(b[1]));
#pragma GCC unroll 8
        for (unsigned i = 0; i < limb_vectors; ++i) {
            // These two need not wait for the round before.
            Vector aside = _mm512_madd52hi_epu64(zero, a.at[i], this_limb);
            aside = _mm512_madd52lo_epu64(aside, a.at[i], next_limb);
            if (i == 0) aside = _mm512_add_epi64(aside, _mm512_maskz_srli_epi64(1, cleared, limb_bits));
            Vector lowered = sum.lowered(i);
            if (i + 1 > zero_vectors) {
                lowered = _mm512_madd52hi_epu64(lowered, q, multiple.high.at[i]);
                aside = _mm512_madd52lo_epu64(aside, q, multiple.low.at[i]);
            }
            sum.at[i] = _mm512_add_epi64(lowered, aside);
        }
    }

    /// Moves each limb's carry into the next. The top limb keeps its own, and with it the sign.
    [[ISOVP_IFMA, gnu::always_inline]] Limbs carried(const Limbs& sum) const {
        Limbs carries;
        Limbs result;
#pragma GCC unroll 8
        for (unsigned i = 0; i < limb_vectors; ++i)
            carries.at[i] = _mm512_maskz_srai_epi64(below_top_[i], sum.at[i], limb_bits);
#pragma GCC unroll 8
        for (unsigned i = 0; i < limb_vectors; ++i)
            result.at[i] = _mm512_add_epi64(_mm512_andnot_si512(excess_.at[i], sum.at[i]), carries.raised(i));
        return result;
    }

    /// Stores a sum that is below 2p, less p if that is not negative. Returns false, and stores nothing, if a
    /// carry runs on.
    [[ISOVP_IFMA, gnu::always_inline]] bool reduce_and_store(Word* result, const Limbs& sum) const {
        Limbs lessened;
#pragma GCC unroll 8
        for (unsigned i = 0; i < limb_vectors; ++i)
            lessened.at[i] = _mm512_sub_epi64(sum.at[i], plain_.high.at[i]);
        Limbs kept = carried(sum);
        lessened = carried(lessened);
        unsigned runs_on = 0;
        unsigned negative = 0;
#pragma GCC unroll 8
        for (unsigned i = 0; i < limb_vectors; ++i) {
            runs_on |= _mm512_test_epi64_mask(_mm512_or_si512(kept.at[i], lessened.at[i]), excess_.at[i]);
            negative |= _mm512_movepi64_mask(lessened.at[i]);
        }
        if (runs_on != 0) return false;
        const __mmask8 too_large = 0 - static_cast<unsigned>(negative == 0);
        // Every other limb starts in the middle of a byte.
#pragma GCC unroll 8
        for (unsigned i = 0; i < limb_vectors; ++i)
            kept.at[i] = _mm512_sllv_epi64(_mm512_mask_mov_epi64(kept.at[i], too_large, lessened.at[i]),
                                           cut_b_.shifts.at[i]);
        Words words;
#pragma GCC unroll 8
        for (unsigned i = 0; i < word_vectors; ++i)
            words.at[i] = _mm512_or_si512(join_[i][0](kept.at[i], kept.or_zero(i + 1)),
                                          join_[i][1](kept.at[i], kept.or_zero(i + 1)));
        store(result, words);
        return true;
    }

    /// Each round waits for the one before. The rounds of several products fill those waits.
    template <unsigned count>
    [[ISOVP_IFMA]] void multiply_together(const FieldOperands* products) const {
        Limbs a[count];
        Limbs sum[count];
        alignas(vector_bytes) Word b[count][(limb_vectors + 1) * lanes];
#pragma GCC unroll 8
        for (unsigned k = 0; k < count; ++k) {
            a[k] = limbs_of(products[k].a, cut_a_);
            const Limbs limbs = limbs_of(products[k].b, cut_b_);
            const Vector first = _mm512_broadcastq_epi64(_mm512_castsi512_si128(limbs.at[0]));
            b[k][std::size_t{limb_vectors} * lanes] = 0;
#pragma GCC unroll 8
            for (unsigned i = 0; i < limb_vectors; ++i) {
                _mm512_store_si512(&b[k][std::size_t{i} * lanes], limbs.at[i]);
                sum[k].at[i] = _mm512_madd52lo_epu64(_mm512_setzero_si512(), a[k].at[i], first);
            }
        }
        unsigned limb = 0;
        for (; limb_vectors == 2 && limb < rounds_on_zeros_; ++limb) {
#pragma GCC unroll 8
            for (unsigned k = 0; k < count; ++k) round<false, 1>(sum[k], a[k], &b[k][limb]);
        }
        for (; limb < friendly_rounds_; ++limb) {
#pragma GCC unroll 8
            for (unsigned k = 0; k < count; ++k) round<false>(sum[k], a[k], &b[k][limb]);
        }
        for (; limb < limbs_; ++limb) {
#pragma GCC unroll 8
            for (unsigned k = 0; k < count; ++k) round<true>(sum[k], a[k], &b[k][limb]);
        }
#pragma GCC unroll 8
        for (unsigned k = 0; k < count; ++k) {
            if (!reduce_and_store(products[k].result, sum[k]))
                portable_.montgomery(products[k].result, products[k].a, products[k].b, modulus_);
        }
    }

    Modulus modulus_;
    const HostKernels portable_ = portable_kernels();
    __mmask8 top_lanes_;
    unsigned limbs_;
    unsigned friendly_rounds_ = 0;
    unsigned rounds_on_zeros_ = 0;  ///< for a p + 1 that begins with a whole vector of zeros, as in SQIsign
    Cut cut_a_;
    Cut cut_b_;
    Gather join_[word_vectors][2];  ///< the bytes of the even limbs, and of the odd ones
    Multiple plain_;
    Multiple friendly_;
    std::array<__mmask8, limb_vectors> below_top_{};  ///< the limbs below p's highest
    Limbs excess_;                                    ///< their bits above the 52nd
};

// The limbs hold more bits than the words. So a is shifted left by the difference, and the product is divided
// by the same R as in the other kernels.
//
// A multiple of p that is -1 modulo 2^52 spares a round the product that finds q, since q is then the lowest
// limb itself. It needs one more limb, and the last two rounds must use p, or the result could pass 2p. So it
// could for a p that is just below a power of two. A p that is -1 modulo 2^52 is such a multiple itself.
template <unsigned word_vectors, unsigned limb_vectors>
IfmaProducts<word_vectors, limb_vectors>::IfmaProducts(const Modulus& modulus)
    : modulus_(modulus),
      top_lanes_(0xff >> (word_vectors * lanes - modulus.words)),
      limbs_(divide_up<unsigned>(modulus.words * word_bits, limb_bits)),
      cut_a_(cut_for(static_cast<int>(limbs_ * limb_bits - modulus.words * word_bits))),
      cut_b_(cut_for(0)) {
    const BigInt p = from_words(modulus.p.data(), modulus.words);
    const bool is_near_a_power = bit_length(p + (p >> 50)) > bit_length(p);
    if (limbs_ < limb_vectors * lanes && limbs_ > 2 && !is_near_a_power) friendly_rounds_ = limbs_ - 2;
    if ((modulus.negative_inverse & limb_mask) == 1) friendly_rounds_ = limbs_;
    if (mpz_scan0(p.get_mpz_t(), 0) >= (lanes + 1) * limb_bits) rounds_on_zeros_ = limbs_;
    const BigInt friendly = p * (modulus.negative_inverse & limb_mask) + 1;
    plain_ = {Limbs::of(p >> limb_bits, limb_bits), Limbs::of(p, limb_bits)};
    friendly_ = {Limbs::of(friendly >> limb_bits, limb_bits), Limbs::of(friendly, limb_bits)};

    const unsigned top_limb = bit_length(p) / limb_bits;
    BigInt excess;
    for (unsigned limb = 0; limb < top_limb; ++limb) {
        below_top_[limb / lanes] |= 1U << limb % lanes;
        excess |= BigInt(~limb_mask) << (limb * word_bits);
    }
    excess_ = Limbs::of(excess, word_bits);
    for (unsigned limb = 0; limb < limbs_; ++limb) {
        for (unsigned byte = 0; byte < divide_up<unsigned>(limb_bits, 8); ++byte) {
            const unsigned place = limb * limb_bits / 8 + byte;
            const unsigned vector = place / vector_bytes;
            if (vector < word_vectors)
                join_[vector][limb % 2].pick(
                    place % vector_bytes,
                    static_cast<int>(limb * sizeof(Word) + byte - vector * vector_bytes));
        }
    }
}

template <unsigned word_vectors, unsigned limb_vectors>
auto IfmaProducts<word_vectors, limb_vectors>::cut_for(int left_shift) -> Cut {
    Cut cut{};
    BigInt shifts;
    for (int limb = 0; limb < static_cast<int>(limb_vectors * lanes); ++limb) {
        const int vector = limb / static_cast<int>(lanes);
        const int first_bit =
            limb * limb_bits - left_shift - std::max(vector - 1, 0) * static_cast<int>(8 * vector_bytes);
        for (int byte = 0; byte < 8; ++byte)
            cut.bytes[vector].pick(limb % lanes * 8 + byte, (first_bit >> 3) + byte);
        shifts |= BigInt(first_bit & 7) << (limb * word_bits);
    }
    cut.shifts = Limbs::of(shifts, word_bits);
    return cut;
}

template <unsigned word_vectors>
std::unique_ptr<ProductsTogether> products_of_width(const Modulus& modulus) {
    if constexpr (word_vectors * lanes * word_bits < max_prime_bits) {
        if (modulus.words > word_vectors * lanes) return products_of_width<word_vectors + 1>(modulus);
    }
    if (modulus.words * word_bits <= word_vectors * lanes * limb_bits)
        return std::make_unique<IfmaProducts<word_vectors, word_vectors>>(modulus);
    return std::make_unique<IfmaProducts<word_vectors, word_vectors + 1>>(modulus);
}

}  // namespace

std::unique_ptr<ProductsTogether> ifma_products(const Modulus& modulus) {
    const bool supported = __builtin_cpu_supports("avx512ifma") && __builtin_cpu_supports("avx512vbmi") &&
                           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    const bool has_spare_bit = modulus.p[modulus.words - 1] >> (word_bits - 1) == 0;
    if (!supported || !has_spare_bit || modulus.words * word_bits > max_prime_bits) return nullptr;
    return products_of_width<1>(modulus);
}

}  // namespace isovp
// NOLINTEND(portability-simd-intrinsics, modernize-avoid-c-arrays)

#else

std::unique_ptr<isovp::ProductsTogether> isovp::ifma_products(const Modulus& /*modulus*/) { return nullptr; }

#endif
