// The operations of CSIDH and dCTIDH. A private key is one signed exponent per degree; a public key or a
// secret is the coefficient A of a curve. In dCTIDH a seed follows a public key's A. This firmware is for
// research.
#include <isovp.h>
#include <string.h>

#include "csidh/cofactor.h"
#include "csidh/csidh.h"
#include "workload/workload.h"

// In either scheme, `workload.algorithm` names a `choice`, for `draw_key`, `check_key` and `move_curve`.
#ifdef SEED_BYTES
#include "dctidh/dctidh.h"
#include "dctidh/seeds.h"
#define SCHEME "dCTIDH"
#define DEFAULT_ALGORITHM "dctidh"
enum { PUBLIC_KEY_BYTES = FP_BYTES + SEED_BYTES };
typedef variant choice;
#else
#define SCHEME "CSIDH"
#define DEFAULT_ALGORITHM "oayt"
enum { PUBLIC_KEY_BYTES = FP_BYTES };
ISOVP_SETTING uint8_t isovp_bounds[DEGREE_COUNT] = {[0 ... DEGREE_COUNT - 1] = DEFAULT_BOUND};
typedef algorithm choice;

static void draw_key(const choice* own, int8_t key[DEGREE_COUNT]) { own->keys->draw(key, isovp_bounds); }

static void check_key(const choice* own, const int8_t key[DEGREE_COUNT]) {
    own->keys->check(key, isovp_bounds);
}

static void move_curve(const choice* own, curve* E, const int8_t key[DEGREE_COUNT]) {
    own->act(E, key, isovp_bounds);
}
#endif

ISOVP_OPERATION("exchange", "", "shared_secret");
ISOVP_OPERATION("keygen", "private_key", "private_key public_key");
ISOVP_OPERATION("derive", "private_key public_key", "shared_secret");
#define ALGORITHM(id, name) ISOVP_ALGORITHM(name);
#include "csidh/algorithms.def"
#undef ALGORITHM

ISOVP_INPUT_OUTPUT int8_t private_key[DEGREE_COUNT];
ISOVP_INPUT_OUTPUT uint8_t public_key[PUBLIC_KEY_BYTES];
ISOVP_OUTPUT uint8_t shared_secret[FP_BYTES];
ISOVP_SETTING uint8_t private_key_given;
ISOVP_SETTING uint8_t public_key_given;
ISOVP_SETTING uint8_t isovp_randomise;
ISOVP_SETTING char isovp_algorithm[32] = DEFAULT_ALGORITHM;

static const choice* chosen;
static curve work ISOVP_SLOTS;
static fp coefficient ISOVP_SLOTS;

static void choose_algorithm(void) {
#define ALGORITHM(id, name)             \
    extern const choice id##_algorithm; \
    if (strcmp(isovp_algorithm, name) == 0) chosen = &id##_algorithm;
#include "csidh/algorithms.def"
#undef ALGORITHM
    if (chosen == NULL) refuse("there is no algorithm %s", isovp_algorithm);
#ifndef SEED_BYTES
    if (isovp_randomise && !chosen->can_randomise)
        refuse("%s cannot randomise its coordinates", isovp_algorithm);
#endif
}

void swap_sides(point T[2], curve* E, int32_t condition) {
    static fp disguise ISOVP_SLOTS;
    if (isovp_randomise) {
        fp_random(&disguise);
        swap_disguised(T, E, &disguise, condition);
    } else {
        swap_points(T, condition);
    }
}

// A key is secret from when it has been drawn or checked.
static void random_key(int8_t key[DEGREE_COUNT]) {
    draw_key(chosen, key);
    ISOVP_SECRET(key, DEGREE_COUNT);
}

static void take_private_key(void) {
    if (!private_key_given) draw_key(chosen, private_key);
    check_key(chosen, private_key);
    ISOVP_SECRET(private_key, sizeof private_key);
}

static void load_curve(const uint8_t A[FP_BYTES]) {
    fp_from_bytes(&coefficient, A);
    set_curve(&work, &coefficient);
}

static void act(uint8_t A[FP_BYTES], const int8_t key[DEGREE_COUNT]) {
    move_curve(chosen, &work, key);
    get_coefficient(&coefficient, &work);
    fp_to_bytes(A, &coefficient);
}

static void generate(uint8_t own[PUBLIC_KEY_BYTES], const int8_t key[DEGREE_COUNT]) {
    static const uint8_t zero[FP_BYTES];
    load_curve(zero);
#ifdef SEED_BYTES
    use_seed(STARTING_SEED);
#endif
    act(own, key);
    ISOVP_PUBLIC(own, FP_BYTES);  // it is the public key
#ifdef SEED_BYTES
    load_curve(own);
    find_seed(own + FP_BYTES, &work, chosen->first_degree);
#endif
}

static void keygen(uint8_t own[PUBLIC_KEY_BYTES], const int8_t key[DEGREE_COUNT]) {
    ISOVP_REGION_BEGIN("keygen");
    generate(own, key);
    ISOVP_REGION_END();
}

/// Leaves the peer's curve in `work`.
static void validate(const uint8_t peer[PUBLIC_KEY_BYTES]) {
    ISOVP_REGION_BEGIN("validate");
    if (!fp_is_reduced(peer)) refuse("public_key is not below p");
    load_curve(peer);
    if (is_singular(&work)) refuse("public_key is 2 or -2, which gives a singular curve");
#ifdef SEED_BYTES
    const bool supersingular = prove_by_seed(peer + FP_BYTES, &work, chosen->first_degree);
#else
    const bool supersingular = is_supersingular(&work);
#endif
    if (!supersingular) refuse("public_key is not a supersingular curve");
    if (!is_in_starting_class(&work))
        refuse(
            "public_key has three points of order 2, so no private key leads to it from the starting curve");
    ISOVP_REGION_END();
}

static void derive(uint8_t secret[FP_BYTES], const int8_t key[DEGREE_COUNT],
                   const uint8_t peer[PUBLIC_KEY_BYTES]) {
    ISOVP_REGION_BEGIN("derive");
    validate(peer);
    act(secret, key);
    ISOVP_REGION_END();
}

static void run_keygen(void) {
    take_private_key();
    keygen(public_key, private_key);
    print_hex(SCHEME " public key", public_key, sizeof public_key);
}

static void run_derive(void) {
    take_private_key();
    if (!public_key_given) {
        ISOVP_REGION_BEGIN("setup");
        int8_t peer_key[DEGREE_COUNT];
        random_key(peer_key);
        generate(public_key, peer_key);
        ISOVP_REGION_END();
    }
    derive(shared_secret, private_key, public_key);
    print_hex(SCHEME " shared secret", shared_secret, sizeof shared_secret);
}

static void run_exchange(void) {
    int8_t peer_key[DEGREE_COUNT];
    uint8_t peer_public_key[PUBLIC_KEY_BYTES];
    uint8_t peer_secret[FP_BYTES];
    ISOVP_REGION_BEGIN("exchange");
    random_key(private_key);
    random_key(peer_key);
    keygen(public_key, private_key);
    keygen(peer_public_key, peer_key);
    derive(shared_secret, private_key, peer_public_key);
    derive(peer_secret, peer_key, public_key);
    ISOVP_REGION_END();
    require_agreement(shared_secret, peer_secret, sizeof shared_secret);
    print_hex(SCHEME " shared secret", shared_secret, sizeof shared_secret);
}

int main(void) {
    static const operation operations[] = {
        {"exchange", run_exchange}, {"keygen", run_keygen}, {"derive", run_derive}};
    choose_algorithm();
    run_operation(operations, sizeof operations / sizeof *operations);
    return 0;
}
