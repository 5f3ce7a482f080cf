// The key spaces of dCTIDH, which its authors call WOMBats.
#include <string.h>

#include "dctidh/dctidh.h"
#include "workload/workload.h"

/// How many of a batch's exponents are not 0, where up to `most` may be. There are C(size, n)·2^n keys with
/// n. Needs fewer than 2^27 keys in all.
static int draw_weight(int size, int most) {
    uint32_t keys_up_to[DEGREE_COUNT + 1] = {1};
    uint32_t keys = 1;
    for (int n = 1; n <= most; ++n) {
        keys = keys * 2 * (uint32_t)(size - n + 1) / (uint32_t)n;
        keys_up_to[n] = keys_up_to[n - 1] + keys;
    }
    const uint32_t drawn = random_below(keys_up_to[most]);
    int weight = 0;
    for (int n = 0; n < most; ++n) weight += drawn >= keys_up_to[n];
    return weight;
}

void draw_key(const variant* own, int8_t key[DEGREE_COUNT]) {
    memset(key, 0, DEGREE_COUNT);
    int8_t* next = &key[own->first_degree];
    for (int b = 0; b < own->batches; ++b) {
        const int size = own->batch_sizes[b];
        int weight = own->dummies ? draw_weight(size, own->batch_isogenies[b]) : own->batch_isogenies[b];
        for (int left = size; left != 0; --left) {
            const uint32_t picked = is_negative((int32_t)random_below((uint32_t)left) - weight);
            *next++ = (int8_t)pick(picked, 2 * (int32_t)random_below(2) - 1, 0);
            weight -= (int)picked;
        }
    }
}

void check_key(const variant* own, const int8_t key[DEGREE_COUNT]) {
    for (int i = 0; i < DEGREE_COUNT; ++i) {
        if (key[i] < -1 || key[i] > 1) refuse("private_key[%d] is %d, outside [-1, 1]", i, key[i]);
        if (i < own->first_degree && key[i] != 0)
            refuse("private_key[%d] is %d, but must be 0: this algorithm has no isogeny of degree %d", i,
                   key[i], (int)DEGREES[i]);
    }
    for (int b = 0, first = own->first_degree; b < own->batches; first += own->batch_sizes[b++]) {
        const int last = first + own->batch_sizes[b] - 1;
        const int isogenies = own->batch_isogenies[b];
        int weight = 0;
        for (int i = first; i <= last; ++i) weight += key[i] & 1;
        if (own->dummies ? weight > isogenies : weight != isogenies)
            refuse("private_key[%d] to [%d] are not 0 in %d places, but this batch takes %s %d", first, last,
                   weight, own->dummies ? "at most" : "exactly", isogenies);
    }
}
