// Computes x^3 + x + 1 modulo the prime of main.routines.
#include <isovp.h>
#include <stdio.h>

#include "routines.h"

ISOVP_INPUT uint8_t x[FP_BYTES] = {3};
ISOVP_OUTPUT uint8_t y[FP_BYTES];

static fp operand ISOVP_SLOTS;
static fp result ISOVP_SLOTS;

int main(void) {
    ISOVP_REGION_BEGIN("compute");
    slot_set(isovp_slot(&operand), x, sizeof x);
    curve_side(&result, &operand);
    slot_get(y, sizeof y, isovp_slot(&result));
    ISOVP_REGION_END();

    printf("The low byte of the result is %d.\n", y[0]);
    return 0;
}
