// Computes with the CPU and the coprocessor while a timer interrupts it, unless the input `period` is 0.
#include <isovp.h>
#include <isovp/interrupts.h>
#include <isovp/slots.h>

#include "ticks.h"

ISOVP_OUTPUT uint32_t sum;
ISOVP_OUTPUT uint32_t ticks;
ISOVP_OUTPUT uint32_t times;  ///< a digest of the cycles in which the handler ran

static fp x ISOVP_SLOTS;
static const uint32_t table[64] = {3, 1, 4, 1, 5, 9, 2, 6, [40] = 5, 3, 5};

static void tick(void) {
    ++ticks;
    times = 31 * times + (uint32_t)isovp_cycles();
}

int main(void) {
    isovp_start_cycle_counter();
    if (period != 0) start_timer();
    isovp_unmask_interrupts();
    uint32_t a = 12345;
    float f = 1;
    slot_set(isovp_slot(&x), (const uint8_t*)&a, sizeof a);
    for (uint32_t i = 1; i < 3000; ++i) {
        a = a & 8 ? a / i + table[a % 64] : a * 69069 + 1;
        f = f * 0.5F + (float)(a & 255);
        if (i % 64 == 0) slot_mul(isovp_slot(&x), isovp_slot(&x), isovp_slot(&x));
    }
    slot_get((uint8_t*)&sum, sizeof sum, isovp_slot(&x));
    sum += a + (uint32_t)f;
    return 0;
}
