// Arithmetic on the unconventional radix in portable C, with digits below 2^31.
//
// The spare bit lets a sum of two digits be a factor, so a convolution needs about half of its products:
// aᵢbⱼ + aⱼbᵢ = (aᵢ + aⱼ)(bᵢ + bⱼ) − aᵢbᵢ − aⱼbⱼ.
#include "radix.h"

enum { N = RADIX_DIGITS };

/// A sum of 64-bit numbers, with their halves summed apart. It may be negative in between.
typedef struct {
    int64_t low;
    int64_t high;
} column;

static void accumulate(column* sum, uint64_t term) {
    sum->low += (uint32_t)term;
    sum->high += (int64_t)(term >> 32);
}

/// Needs a value from 0 to 2·radix − 1. Leaves it below the radix, and returns the carry.
static uint32_t settle(digit* value, uint32_t radix) {
    const uint32_t carry = *value >= radix;
    uint32_t mask = -carry;
    __asm__("" : "+r"(mask));  // GCC 14 would otherwise see that it has only two values, and branch on it
    *value -= radix & mask;
    return carry;
}

/// Adds `carry` at a position. Returns what leaves the top.
static uint32_t ripple(digit* d, size_t from, size_t end, uint32_t carry) {
    for (size_t i = from; i < end; ++i) {
        d[i] += carry;
        carry = settle(&d[i], radix_of(i));
    }
    return carry;
}

/// d = a + b, or with a mask of all ones a + (p − b).
static inline void combine(digit* d, const digit* a, const digit* b, uint32_t negate) {
    uint32_t carry = 0;
    for (size_t i = 0; i < N; ++i) {
        d[i] = a[i] + (b[i] ^ negate) + (radix_of(i) & negate) + carry;
        carry = settle(&d[i], radix_of(i));
    }
    ripple(d, 0, N, carry);
}

void element_add(fp* d, const fp* a, const fp* b) { combine((digit*)d, (const digit*)a, (const digit*)b, 0); }
void element_sub(fp* d, const fp* a, const fp* b) {
    combine((digit*)d, (const digit*)a, (const digit*)b, UINT32_MAX);
}

/// Barrett's division by a constant. Leaves the remainder. The estimate leaves out the lowest partial
/// product, and is at most 3 too small.
__attribute__((always_inline)) static inline uint64_t divide(uint64_t* value, uint32_t radix) {
    const uint64_t reciprocal = UINT64_MAX / radix;
    const uint32_t low = (uint32_t)*value;
    const uint32_t high = (uint32_t)(*value >> 32);
    uint64_t quotient = (uint64_t)high * (uint32_t)(reciprocal >> 32) +
                        ((uint64_t)high * (uint32_t)reciprocal >> 32) +
                        ((uint64_t)low * (uint32_t)(reciprocal >> 32) >> 32);
    *value -= quotient * radix;
    for (uint64_t step = 2; step != 0; step /= 2) {
        const uint64_t fits = ((*value - step * radix) >> 63) - 1;
        *value -= step * radix & fits;
        quotient += step & fits;
    }
    return quotient;
}

/// Returns the digit, and replaces the carry.
__attribute__((always_inline)) static inline digit carry_out(column sum, uint64_t* carry, uint32_t radix) {
    accumulate(&sum, *carry);
    uint64_t upper = (uint64_t)(sum.high + (sum.low >> 32));
    *carry = divide(&upper, radix) << 32;
    uint64_t lower = upper << 32 | (uint32_t)sum.low;
    *carry += divide(&lower, radix);
    return (digit)lower;
}

/// The products of the digits from `i` to `j` whose positions sum to i + j, and the aₖbₖ of those digits too.
static inline column cross(const digit* a, const digit* b, const uint64_t* diagonal, int i, int j) {
    column sum = {0, 0};
    for (; i < j; ++i, --j) accumulate(&sum, (uint64_t)(a[i] + a[j]) * (b[i] + b[j]));
    if (i == j) accumulate(&sum, 2 * diagonal[i]);
    return sum;
}

static inline void multiply(digit* d, const digit* a, const digit* b) {
    uint64_t diagonal[N];
    column all = {0, 0};
    for (int i = 0; i < N; ++i) accumulate(&all, diagonal[i] = (uint64_t)a[i] * b[i]);

    digit c[N];
    column before = {0, 0};
    uint64_t carry = 0;
    for (int k = 0; k < N; ++k) {
        accumulate(&before, diagonal[k]);
        const column near = cross(a, b, diagonal, 0, k);
        const column far = cross(a, b, diagonal, k + 1, N - 1);  // RADIX^N ≡ RADIX_WRAP
        const column sum = {near.low - before.low + RADIX_WRAP * (far.low - (all.low - before.low)),
                            near.high - before.high + RADIX_WRAP * (far.high - (all.high - before.high))};
        c[k] = k < N - 1 ? carry_out(sum, &carry, RADIX) : carry_out(sum, &carry, RADIX_TOP);
    }

    // If the last carry passes the top again, it leaves the upper digits so small that a third pass ends
    // early.
    carry += c[0];
    const uint32_t second_carry = (uint32_t)divide(&carry, RADIX);
    c[0] = (digit)carry;
    ripple(c, 0, 2, ripple(c, 1, N, second_carry));
    for (int i = 0; i < N; ++i) d[i] = c[i];
}

void element_mul(fp* d, const fp* a, const fp* b) { multiply((digit*)d, (const digit*)a, (const digit*)b); }
