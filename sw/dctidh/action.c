// dCTIDH's action: one isogeny for each picked degree, smallest first.
//
// The outer pair of points starts as the seed's, and always holds the degrees that are still to come. The
// isogenies are cut into stretches. For each stretch but the last, an inner pair is a multiple of the outer
// one that holds only that stretch's degrees, which shortens the way to their kernels. The authors'
// strategies keep up to two more pairs; that would save 1% of the products, and double the slots of an
// isogeny.
//
// A point is only ever multiplied by a degree that it still holds. So no chain meets infinity, and nothing
// fails.
#include "csidh/hidden_degrees.h"
#include "dctidh/dctidh.h"
#include "dctidh/seeds.h"

/// A place in a batch's list of picked degrees, or in its list of the others.
typedef struct {
    // Public: what holds for every degree that can come to this place.
    int32_t smallest;
    int32_t largest;
    int32_t chain_steps;

    // Secret.
    int32_t exponent;
    int32_t degree;
    int32_t chain;
} place;

typedef struct {
    int isogenies;

    /// The picked degrees in rising order, and then all others.
    place places[DEGREE_COUNT];
    int size;
} schedule;

/// The outer pair, and then the inner one. In each the point on the curve is first, and that on the twist
/// second.
static point pairs[4] ISOVP_SLOTS;
static point kernel ISOVP_SLOTS;

/// Fills a list of `size` places from the batch's degrees. `ranks` has each degree's place, or −1 if it is in
/// the other list. That has `others` places, so place j takes one of the degrees from j to j + others.
static void fill_list(place* list, int size, int others, const variant* own, int first, const int8_t* key,
                      const int32_t* ranks) {
    for (int j = 0; j < size; ++j) {
        const int lowest = first + j;
        const int highest = lowest + others;
        place filled = {.smallest = DEGREES[lowest],
                        .largest = DEGREES[highest],
                        .chain_steps = longest_chain(own->chains, lowest, highest + 1)};
        for (int i = lowest; i <= highest; ++i) {
            const uint32_t here = is_nonzero(distance(j, ranks[i])) ^ 1;
            filled.exponent = pick(here, key[i], filled.exponent);
            filled.degree = pick(here, DEGREES[i], filled.degree);
            filled.chain = pick(here, own->chains[i], filled.chain);
        }
        list[j] = filled;
    }
}

/// A batch picks the degrees whose exponent is not 0, and as dummies the first of the rest.
static void make_schedule(schedule* plan, const variant* own, const int8_t key[DEGREE_COUNT]) {
    plan->size = DEGREE_COUNT - own->first_degree;
    plan->isogenies = 0;
    for (int b = 0; b < own->batches; ++b) plan->isogenies += own->batch_isogenies[b];
    place* picked = plan->places;
    place* unpicked = picked + plan->isogenies;
    int32_t picked_ranks[DEGREE_COUNT];
    int32_t unpicked_ranks[DEGREE_COUNT];
    for (int b = 0, first = own->first_degree; b < own->batches; first += own->batch_sizes[b++]) {
        const int end = first + own->batch_sizes[b];
        const int isogenies = own->batch_isogenies[b];
        const int others = own->batch_sizes[b] - isogenies;
        int32_t dummies = isogenies;
        for (int i = first; i < end; ++i) dummies -= (int32_t)is_nonzero(key[i]);
        int32_t rank = 0;
        for (int i = first; i < end; ++i) {
            const uint32_t dummy = is_nonzero(dummies) & (is_nonzero(key[i]) ^ 1);
            const uint32_t take = is_nonzero(key[i]) | dummy;
            picked_ranks[i] = pick(take, rank, -1);
            unpicked_ranks[i] = pick(take, -1, distance(i - first, rank));
            dummies -= (int32_t)dummy;
            rank += (int32_t)take;
        }
        fill_list(picked, isogenies, others, own, first, key, picked_ranks);
        fill_list(unpicked, others, isogenies, own, first, key, unpicked_ranks);
        picked += isogenies;
        unpicked += others;
    }
}

/// Takes the degrees of the places from `first` up to `end` out of P's order.
static void multiply(point* P, const curve* E, const place* first, const place* end) {
    for (const place* by = first; by != end; ++by)
        multiply_by_hidden_degree(P, E, by->chain, by->chain_steps);
}

/// The isogeny of `now`, in a stretch that ends before `end`. Its kernel comes from the last pair of the
/// first `held` points.
static void take_isogeny(const variant* own, curve* E, const place* now, const place* end, int held) {
    const int32_t negative = (int32_t)is_negative(now->exponent);
    for (int n = 0; n < held; n += 2) swap_sides(&pairs[n], E, negative);
    copy_point(&kernel, &pairs[held - 2]);
    multiply(&kernel, E, now + 1, end);

    // A real isogeny takes its degree out of the points on its kernel's side, but a dummy does not.
    const int carried = now + 1 == end ? held - 2 : held;
    for (int n = 0; n < carried; ++n) {
        if (own->dummies || n % 2 == 1) multiply(&pairs[n], E, now, now + 1);
    }
    own->isogeny(E, pairs, &kernel, now->degree, (int32_t)is_nonzero(now->exponent), carried, now->largest,
                 plan_steps(now->smallest, carried));
    for (int n = 0; n < carried; n += 2) swap_sides(&pairs[n], E, negative);
}

void move_curve(const variant* own, curve* E, const int8_t key[DEGREE_COUNT]) {
    schedule plan = {0};
    make_schedule(&plan, own, key);
    const place* const picked_end = plan.places + plan.isogenies;
    seed_points(pairs, E, own->first_degree);
    sort_sides(pairs, E);
    for (int side = 0; side < 2; ++side) multiply(&pairs[side], E, picked_end, plan.places + plan.size);

    const int32_t* stretch = own->stretches;
    for (const place* now = plan.places; now != picked_end;) {
        const place* const end = now + *stretch++;
        const int held = end == picked_end ? 2 : 4;
        for (int n = 2; n < held; ++n) {
            copy_point(&pairs[n], &pairs[n - 2]);
            multiply(&pairs[n], E, end, picked_end);
        }
        for (; now != end; ++now) take_isogeny(own, E, now, end, held);
    }
}
