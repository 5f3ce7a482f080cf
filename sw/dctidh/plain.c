// dCTIDH as Campos, Hellenbrand, Meyer and Reijnders (2025) have it: with dummy isogenies, and with each
// chain padded to the longest that could be in its place.
#include "dctidh/dctidh.h"

const variant dctidh_algorithm = {
    .dummies = true,
    .first_degree = 0,
    .batches = sizeof PLAIN_BATCH_SIZES / sizeof *PLAIN_BATCH_SIZES,
    .batch_sizes = PLAIN_BATCH_SIZES,
    .batch_isogenies = PLAIN_BATCH_ISOGENIES,
    .stretches = PLAIN_STRETCHES,
    .chains = CHAINS,
    .isogeny = dctidh_isogeny,
};
