// Montgomery arithmetic in portable C, for any odd prime. ISO C has no product wider than 64 bits, so limbs
// have 32 on either core. Operands and results are below p.
#include <isovp/software.h>

typedef uint32_t __attribute__((may_alias)) limb;

enum { LIMBS = ISOVP_RESIDUE_BYTES / sizeof(limb) };

static const limb prime[LIMBS] = MONTGOMERY_PRIME;

/// d = a − b. Returns the borrow.
static uint32_t subtract(limb* d, const limb* a, const limb* b) {
    uint32_t borrow = 0;
    for (size_t i = 0; i < LIMBS; ++i) {
        const uint64_t difference = (uint64_t)a[i] - b[i] - borrow;
        d[i] = (uint32_t)difference;
        borrow = (uint32_t)(difference >> 63);
    }
    return borrow;
}

/// d = a + (b & mask). Returns the carry.
static uint32_t add_masked(limb* d, const limb* a, const limb* b, uint32_t mask) {
    uint64_t sum = 0;
    for (size_t i = 0; i < LIMBS; ++i) {
        sum = (sum >> 32) + a[i] + (b[i] & mask);
        d[i] = (uint32_t)sum;
    }
    return (uint32_t)(sum >> 32);
}

/// Needs t, with `top` as one more limb, below 2p.
static void reduce(limb* d, const limb* t, uint32_t top) {
    add_masked(d, d, prime, top - subtract(d, t, prime));
}

void element_add(fp* d, const fp* a, const fp* b) {
    reduce((limb*)d, (limb*)d, add_masked((limb*)d, (const limb*)a, (const limb*)b, UINT32_MAX));
}

void element_sub(fp* d, const fp* a, const fp* b) {
    add_masked((limb*)d, (limb*)d, prime, -subtract((limb*)d, (const limb*)a, (const limb*)b));
}

// Each row adds a limb of a times b, and the multiple of p that clears the lowest limb.
void element_mul(fp* d, const fp* a, const fp* b) {
    const limb* y = (const limb*)b;
    limb t[LIMBS] = {0};
    uint32_t top = 0;
    for (size_t i = 0; i < LIMBS; ++i) {
        const uint32_t x = ((const limb*)a)[i];
        uint64_t row = (uint64_t)x * y[0] + t[0];
        const uint32_t q = (uint32_t)row * MONTGOMERY_FACTOR;
        uint64_t reduced = (uint64_t)q * prime[0] + (uint32_t)row;
        for (size_t j = 1; j < LIMBS; ++j) {
            row = (uint64_t)x * y[j] + t[j] + (row >> 32);
            reduced = (uint64_t)q * prime[j] + (uint32_t)row + (reduced >> 32);
            t[j - 1] = (uint32_t)reduced;
        }
        const uint64_t last = (row >> 32) + (reduced >> 32) + top;
        t[LIMBS - 1] = (uint32_t)last;
        top = (uint32_t)(last >> 32);
    }
    reduce((limb*)d, t, top);
}
