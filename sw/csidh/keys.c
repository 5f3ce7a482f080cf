// The key spaces in which each exponent has a range of its own.
#include "csidh/csidh.h"
#include "workload/workload.h"

uint64_t secret_product(uint32_t a, uint32_t b) {
    uint64_t sum = 0;
    for (int bit = 31; bit >= 0; --bit) sum = 2 * sum + (uint32_t)pick(b >> bit & 1, (int32_t)a, 0);
    return sum;
}

uint32_t random_below(uint32_t count) {
    uint32_t fraction = 0;
    random_bytes((uint8_t*)&fraction, sizeof fraction);
    return (uint32_t)(secret_product(fraction, count) >> 32);
}

static void draw_signed(int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]) {
    for (int i = 0; i < DEGREE_COUNT; ++i)
        key[i] = (int8_t)((int)random_below(2 * bounds[i] + 1) - bounds[i]);
}

static void draw_natural(int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]) {
    for (int i = 0; i < DEGREE_COUNT; ++i) key[i] = (int8_t)random_below(bounds[i] + 1);
}

static void draw_parity(int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]) {
    for (int i = 0; i < DEGREE_COUNT; ++i)
        key[i] = (int8_t)(2 * (int)random_below(bounds[i] + 1) - bounds[i]);
}

static void check_range(const int8_t* key, const uint8_t* bounds, bool is_signed) {
    for (int i = 0; i < DEGREE_COUNT; ++i) {
        const int least = is_signed ? -bounds[i] : 0;
        if (key[i] < least || key[i] > bounds[i])
            refuse("private_key[%d] is %d, outside [%d, %d]", i, key[i], least, bounds[i]);
    }
}

static void check_signed(const int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]) {
    check_range(key, bounds, true);
}
static void check_natural(const int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]) {
    check_range(key, bounds, false);
}

static void check_parity(const int8_t key[DEGREE_COUNT], const uint8_t bounds[DEGREE_COUNT]) {
    check_range(key, bounds, true);
    for (int i = 0; i < DEGREE_COUNT; ++i) {
        if ((key[i] ^ bounds[i]) & 1)
            refuse("private_key[%d] is %d, but must have the parity of its bound, %d", i, key[i], bounds[i]);
    }
}

const key_space signed_keys = {draw_signed, check_signed};
const key_space natural_keys = {draw_natural, check_natural};
const key_space parity_keys = {draw_parity, check_parity};
