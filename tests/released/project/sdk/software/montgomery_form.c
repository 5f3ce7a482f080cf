// Montgomery's form: x·R mod p, below p, with R = 2^(8·ISOVP_RESIDUE_BYTES).
#include <isovp/software.h>
#include <string.h>

void element_enter(fp* d, const uint8_t* residue) {
    static const fp r_squared = {MONTGOMERY_R_SQUARED};
    memcpy(d, residue, ISOVP_RESIDUE_BYTES);
    element_mul(d, d, &r_squared);
}

void element_leave(uint8_t* residue, const fp* a) {
    static const fp one = {{1}};
    fp plain;
    element_mul(&plain, a, &one);
    memcpy(residue, &plain, ISOVP_RESIDUE_BYTES);
}

int32_t element_is_zero(const fp* a) {
    uint32_t bits = 0;
    for (size_t i = 0; i < ISOVP_RESIDUE_BYTES; ++i) bits |= a->bytes[i];
    return bits == 0;
}
