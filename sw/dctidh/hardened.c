// Hardened CTIDH (Banegas, Hellenbrand, Saldanha, 2025), which has no dummy that a fault could reveal: every
// picked degree has the exponent 1 or −1, and the chains of a batch have one length. The degree 3 has no
// chain as long as another degree's, and so is left out.
#include "dctidh/dctidh.h"

const variant dctidh_hardened_algorithm = {
    .dummies = false,
    .first_degree = 1,
    .batches = sizeof HARDENED_BATCH_SIZES / sizeof *HARDENED_BATCH_SIZES,
    .batch_sizes = HARDENED_BATCH_SIZES,
    .batch_isogenies = HARDENED_BATCH_ISOGENIES,
    .stretches = HARDENED_STRETCHES,
    .chains = HARDENED_CHAINS,
    .isogeny = hardened_isogeny,
};
