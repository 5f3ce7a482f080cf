// A timer's interrupt on every core. The program that includes this defines `tick`.
#pragma once

#include <isovp.h>
#include <isovp/interrupts.h>

/// About the cycles from the end of one tick to the next.
ISOVP_INPUT uint16_t period;

static void tick(void);

#if defined(__arm__)
static void start_timer(void) { isovp_start_ticks(period); }

void SysTick_Handler(void) {
    isovp_stop_ticks();
    tick();
    ISOVP_SYSTEM(0xe000ed04U) = 1U << 25;  // takes back a tick that has come meanwhile
    start_timer();
}
#elif defined(__aarch64__)
static void start_timer(void) {
    isovp_set_timer(isovp_time() + period / 16);
    isovp_enable_line(ISOVP_TIMER_LINE);
}

void IRQ_Handler(void) {
    const unsigned line = isovp_claim();
    tick();
    start_timer();
    isovp_complete(line);
}
#else
static void on_timer(void);

static void start_timer(void) {
    ISOVP_CSR_WRITE(mtvec, on_timer);
    isovp_set_timer(isovp_time() + period / 16);
    ISOVP_CSR_SET(mie, ISOVP_TIMER_INTERRUPT);
}

ISOVP_HANDLER static void on_timer(void) {
    tick();
    start_timer();
}
#endif
