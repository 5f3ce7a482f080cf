// Conversions to and from the unconventional radix, both by Horner's rule.
#include <string.h>

#include "radix.h"

enum { LIMBS = ISOVP_RESIDUE_BYTES / sizeof(uint32_t) };

void element_enter(fp* d, const uint8_t* residue) {
    fp base = {0};
    fp part = {0};
    *(digit*)&base = 1 << 16;
    memset(d, 0, sizeof *d);
    for (size_t i = ISOVP_RESIDUE_BYTES; i != 0; i -= 2) {
        *(digit*)&part = residue[i - 2] | residue[i - 1] << 8;
        element_mul(d, d, &base);
        element_add(d, d, &part);
    }
}

static void multiply_add(uint32_t limbs[LIMBS], uint32_t factor, uint64_t addend) {
    uint64_t carry = 0;
    for (size_t i = 0; i < LIMBS; ++i, addend >>= 32) {
        carry = (uint64_t)limbs[i] * factor + (carry >> 32) + (uint32_t)addend;
        limbs[i] = (uint32_t)carry;
    }
}

void element_leave(uint8_t* residue, const fp* a) {
    const digit keep = (digit)element_is_zero(a) - 1;
    uint32_t limbs[LIMBS] = {0};
    for (size_t i = RADIX_DIGITS; i-- > 0;) {
        multiply_add(limbs, RADIX_THREES, 0);
        multiply_add(limbs, RADIX / RADIX_THREES, ((const digit*)a)[i] & keep);
    }
    memcpy(residue, limbs, sizeof limbs);
}

int32_t element_is_zero(const fp* a) {
    digit from_zero = 0;
    digit from_p = 0;
    for (size_t i = 0; i < RADIX_DIGITS; ++i) {
        from_zero |= ((const digit*)a)[i];
        from_p |= ((const digit*)a)[i] ^ (radix_of(i) - 1);
    }
    return (from_zero == 0) | (from_p == 0);
}
