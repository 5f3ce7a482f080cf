// Multiplies two numbers on the coprocessor, and sleeps until its interrupt comes.
#include <isovp/interrupts.h>
#include <isovp/slots.h>
#include <stdbool.h>
#include <stdio.h>

static fp x ISOVP_SLOTS;
static fp y ISOVP_SLOTS;
static volatile bool done;

ISOVP_HANDLER static void on_interrupt(void) {
    const unsigned line = isovp_claim();
    if (line == ISOVP_INTERRUPT_LINE) {
        ISOVP_REGISTER(ISOVP_INTERRUPT) = 0;  // the line stays high for as long as the coprocessor is idle
        done = true;
    }
    isovp_complete(line);
}

int main(void) {
    ISOVP_CSR_WRITE(mtvec, on_interrupt);
    ISOVP_CSR_SET(mie, ISOVP_EXTERNAL_INTERRUPT);
    isovp_enable_line(ISOVP_INTERRUPT_LINE);

    const uint32_t a = 1234;
    const uint32_t b = 5678;
    slot_set(isovp_slot(&x), (const uint8_t*)&a, sizeof a);
    slot_set(isovp_slot(&y), (const uint8_t*)&b, sizeof b);
    slot_mul(isovp_slot(&x), isovp_slot(&x), isovp_slot(&y));
    ISOVP_REGISTER(ISOVP_INTERRUPT) = 1;

    // The handler runs only after the sleep, so it cannot slip in between the test and wfi.
    while (!done) {
        isovp_sleep();
        isovp_unmask_interrupts();
        isovp_mask_interrupts();
    }

    uint32_t product = 0;
    slot_get((uint8_t*)&product, sizeof product, isovp_slot(&x));
    printf("%u * %u = %u, after the interrupt\n", (unsigned)a, (unsigned)b, (unsigned)product);
    return 0;
}
