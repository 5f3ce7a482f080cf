// dCTIDH (Campos, Hellenbrand, Meyer, Reijnders, 2025): CSIDH with exponents of −1, 0 and 1, in one pass and
// without randomness. The degrees form batches, and a key picks a fixed number of each batch's degrees. Which
// ones stays secret, since the batch's j-th isogeny costs the same for every degree that can be its j-th.
#pragma once

#include "csidh/csidh.h"

/// The plain variant or the hardened one (Banegas, Hellenbrand, Saldanha, 2025). dctidh.routines explains the
/// tables.
typedef struct {
    /// With dummies, a picked degree may have the exponent 0.
    bool dummies;
    int first_degree;  ///< those before it have no isogenies
    int batches;
    const int32_t* batch_sizes;
    const int32_t* batch_isogenies;
    const int32_t* stretches;
    const int32_t* chains;
    __typeof__(dctidh_isogeny)* isogeny;
} variant;

/// Uniform, or nearly so.
void draw_key(const variant* own, int8_t key[DEGREE_COUNT]);

/// Refuses a key outside the variant's space.
void check_key(const variant* own, const int8_t key[DEGREE_COUNT]);

/// Needs a key of that space, and the curve's seed chosen.
void move_curve(const variant* own, curve* E, const int8_t key[DEGREE_COUNT]);
