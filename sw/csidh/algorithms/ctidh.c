// CTIDH (Banegas, Bernstein, Campos, Chou, Lange, Meyer, Smith, Sotáková, 2021). The degrees form batches,
// and the magnitudes of a batch's exponents sum to at most its bound. A round does one isogeny for each
// batch, at a cost and with a chance of failure that are the same for all of the batch's degrees. So which
// degree it is stays secret.
//
// A batch's bound is the entry of its first degree.
#include <stdlib.h>
#include <string.h>

#include "csidh/cofactor.h"
#include "csidh/csidh.h"
#include "csidh/hidden_degrees.h"
#include "workload/workload.h"

#ifdef BATCH_BOUNDS_ENTRIES  // not every parameter set has batches

enum { BATCHES = sizeof BATCH_SIZES / sizeof *BATCH_SIZES };

ISOVP_SETTING uint8_t isovp_bounds_ctidh[DEGREE_COUNT] = BATCH_BOUNDS_ENTRIES;

typedef struct {
    int first;  ///< the degrees from `first` up to `end`
    int end;
    int steps;  ///< isogenies to go, real or dummy

    // Secret: this round's choice.
    int32_t index;
    int32_t degree;
    int32_t chain;
    int32_t exponent;
} batch;

static point points[2] ISOVP_SLOTS;
static point kernel ISOVP_SLOTS;
static fp random_element ISOVP_SLOTS;

static void lay_out(batch batches[BATCHES], const uint8_t bounds[DEGREE_COUNT]) {
    for (int b = 0, first = 0; b < BATCHES; first += BATCH_SIZES[b++])
        batches[b] = (batch){.first = first, .end = first + BATCH_SIZES[b], .steps = bounds[first]};
}

// Magnitudes are the gaps between n marks among n + bound places. A draw with a negative zero is repeated,
// which makes all keys equally likely.
static bool draw_batch(int8_t* key, int size, int bound) {
    bool proper = true;
    int magnitude = 0;
    for (int places = size + bound; size != 0; --places) {
        if ((int)random_below((uint32_t)places) >= size) {
            ++magnitude;
            continue;
        }
        const bool negative = random_below(2);
        proper = proper && !(negative && magnitude == 0);
        key[--size] = (int8_t)(negative ? -magnitude : magnitude);
        magnitude = 0;
    }
    return proper;
}

static void draw(int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]) {
    for (int b = 0, first = 0; b < BATCHES; first += BATCH_SIZES[b++]) {
        while (!draw_batch(&key[first], BATCH_SIZES[b], bounds[first])) {
        }
    }
}

static void check(const int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]) {
    for (int b = 0, first = 0; b < BATCHES; first += BATCH_SIZES[b++]) {
        const int last = first + BATCH_SIZES[b] - 1;
        int sum = 0;
        for (int i = first; i <= last; ++i) sum += abs(key[i]);
        if (sum > bounds[first])
            refuse("the magnitudes of private_key[%d] to [%d] sum to %d, above their bound of %d", first,
                   last, sum, bounds[first]);
    }
}

/// The last degree whose exponent is not used up, or else the first for a dummy.
static void choose_degree(batch* own, const int8_t left[DEGREE_COUNT]) {
    for (int i = own->first; i < own->end; ++i) {
        const uint32_t take = is_nonzero(left[i]) | (i == own->first);
        own->index = pick(take, i, own->index);
        own->degree = pick(take, DEGREES[i], own->degree);
        own->chain = pick(take, CHAINS[i], own->chain);
        own->exponent = pick(take, left[i], own->exponent);
    }
}

static void multiply_by_choice(point* P, const curve* E, const batch* own) {
    multiply_by_hidden_degree(P, E, own->chain, longest_chain(CHAINS, own->first, own->end));
}

/// Takes all degrees of the batch out of P's order, except for the chosen one of an unfinished batch.
static void clear_others(point* P, const curve* E, const batch* own) {
    for (int i = own->first; i < own->end; ++i) {
        if (own->steps == 0) {
            multiply_by_degree(P, E, i);
        } else if (i + 1 < own->end) {
            multiply_by_hidden_degree(P, E,
                                      pick(is_negative(distance(i, own->index)), CHAINS[i], CHAINS[i + 1]),
                                      longest_chain(CHAINS, i, i + 2));
        }
    }
}

/// A point lacks the order l with the chance 1/l. A coin tops that up to the chance of the batch's smallest
/// degree.
static bool has_kernel(const batch* own) {
    const uint32_t smallest = (uint32_t)DEGREES[own->first];
    const uint32_t degree = (uint32_t)own->degree;
    const uint32_t both = (uint32_t)secret_product(smallest, degree);
    const uint32_t coin = random_below(both - smallest);
    // The threshold is even, and its half stays within the range of `is_negative`.
    const uint32_t kept = is_negative((int32_t)(coin / 2) - (int32_t)((both - degree) / 2));
    return ISOVP_PUBLIC_VALUE(kept & (lacks_order(&kernel) ^ 1));  // its chance is the same for every key
}

/// Tries the isogeny of the last of the round's batches, and takes its degree out of the points' orders.
static void try_isogeny(curve* E, int8_t left[DEGREE_COUNT], batch* const* round, int size) {
    batch* own = round[size - 1];
    const uint32_t negative = is_negative(own->exponent);
    swap_sides(points, E, (int32_t)negative);
    copy_point(&kernel, &points[0]);
    for (int j = 0; j < size - 1; ++j) multiply_by_choice(&kernel, E, round[j]);

    const int carried = size > 1 ? 2 : 0;
    for (int side = 0; side < carried; ++side) multiply_by_choice(&points[side], E, own);
    if (has_kernel(own)) {
        const uint32_t real = is_nonzero(own->exponent);
        hidden_isogeny(E, points, &kernel, own->degree, (int32_t)real, carried, DEGREES[own->end - 1],
                       plan_steps(DEGREES[own->first], 2));
        for (int i = own->first; i < own->end; ++i)
            left[i] = (int8_t)(left[i] + pick(real & (is_nonzero(distance(i, own->index)) ^ 1),
                                              2 * (int32_t)negative - 1, 0));
        --own->steps;
    }
    if (carried != 0) swap_sides(points, E, (int32_t)negative);
}

static void act(curve* E, const int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]) {
    int8_t left[DEGREE_COUNT];
    memcpy(left, key, sizeof left);
    batch batches[BATCHES];
    lay_out(batches, bounds);
    for (;;) {
        batch* round[BATCHES];
        int size = 0;
        for (batch* own = batches; own != batches + BATCHES; ++own) {
            choose_degree(own, left);
            if (own->steps != 0) round[size++] = own;
        }
        if (size == 0) return;
        fp_random(&random_element);
        random_points(points, E, &random_element);
        for (int side = 0; side < 2; ++side) {
            clear_cofactor_but_4(&points[side], E);
            for (int b = 0; b < BATCHES; ++b) clear_others(&points[side], E, &batches[b]);
        }
        for (; size != 0; --size) try_isogeny(E, left, round, size);
    }
}

static const key_space batch_keys = {draw, check};

const algorithm ctidh_algorithm = {&batch_keys, act, true};

#endif
