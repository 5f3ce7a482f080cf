// Sleeps through five ticks of a millisecond.
#include <isovp/interrupts.h>
#include <stdio.h>

enum { TICKS = 5, PERIOD = ISOVP_MTIME_HZ / 1000 };

static volatile unsigned ticks;

ISOVP_HANDLER static void on_timer(void) {
    ++ticks;
    isovp_set_timer((uint64_t)(ticks + 1) * PERIOD);
}

int main(void) {
    isovp_set_timer(PERIOD);
    ISOVP_CSR_WRITE(mtvec, on_timer);
    ISOVP_CSR_SET(mie, ISOVP_TIMER_INTERRUPT);
    isovp_unmask_interrupts();
    while (ticks < TICKS) {
        isovp_sleep();
        printf("tick %u at %u ms\n", ticks, (unsigned)isovp_time() / PERIOD);
    }
    return 0;
}
