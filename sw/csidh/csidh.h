// The CSIDH class-group action, and the validation of a public key. An algorithm is a file in algorithms/,
// and a line in algorithms.def. Its tuned bounds, if it has any, are the variable isovp_bounds_NAME. dCTIDH
// has parameters and public keys of its own, and is in ../dctidh.
#pragma once

#include <isovp.h>

#include "field/field.h"

typedef struct {
    /// Uniform, or nearly so.
    void (*draw)(int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]);

    /// Refuses a key outside the space.
    void (*check)(const int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]);
} key_space;

/// Exponents from −bound to bound; from 0 to bound; and from −bound to bound with the bound's parity.
extern const key_space signed_keys, natural_keys, parity_keys;

typedef struct {
    const key_space* keys;

    /// Moves E by the private key. Needs a key of that space, and a supersingular curve fresh from
    /// `set_curve`.
    void (*act)(curve* E, const int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]);
    bool can_randomise;
} algorithm;

/// Swaps the two points if the condition is 1. With `workload.randomise`, it gives them and E new coordinates
/// too.
void swap_sides(point T[2], curve* E, int32_t condition);

/// By shifts and sums, since a core's multiplier may end early on a small factor.
uint64_t secret_product(uint32_t a, uint32_t b);

/// Scaled, not divided: that takes constant time, and its bias is below count / 2^32.
uint32_t random_below(uint32_t count);

/// 1 or 0, with no branch. They need magnitudes below 2^31.
static inline uint32_t is_negative(int32_t value) { return (uint32_t)value >> 31; }
static inline uint32_t is_nonzero(int32_t value) { return is_negative(value | -value); }

/// The compiler cannot see `counter` go in, and so cannot make a loop count on its difference from the
/// secret.
static inline int32_t distance(int32_t counter, int32_t secret) {
    __asm__("" : "+r"(counter));
    return counter - secret;
}

/// `yes` if the condition is 1, and `no` if it is 0. The compiler cannot see that those are all, and adds no
/// branch.
static inline int32_t pick(uint32_t condition, int32_t yes, int32_t no) {
    __asm__("" : "+r"(condition));
    return no ^ (-(int32_t)condition & (yes ^ no));
}

/// Needs a curve that is not singular.
bool is_supersingular(const curve* E);
