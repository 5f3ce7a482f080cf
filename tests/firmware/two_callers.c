// The main program and a timer's handler both call the driver. With the input `masks`, the main program keeps
// the handler out of its calls.
#include <isovp.h>
#include <isovp/interrupts.h>

#include "routines.h"
#include "ticks.h"

ISOVP_INPUT uint8_t masks;

static fp values[2][2] ISOVP_SLOTS;
static volatile unsigned ticks;
static volatile unsigned wrong;

/// The routine gives x^3 + x + 1.
static void compute(int caller, uint8_t x) {
    uint8_t y = 0;
    slot_set(isovp_slot(&values[caller][0]), &x, 1);
    curve_side(&values[caller][1], &values[caller][0]);
    slot_get(&y, 1, isovp_slot(&values[caller][1]));
    if (y != x * x * x + x + 1) wrong = 1;
}

static void tick(void) {
    compute(1, 5);
    ++ticks;
}

int main(void) {
    start_timer();
    while (ticks < 20) {
        masks ? isovp_mask_interrupts() : isovp_unmask_interrupts();
        compute(0, 3);
        isovp_unmask_interrupts();
    }
    return (int)wrong;
}
