// Checks the timer, the interrupts and the UART from within. The input `mode` picks what. A failed check
// exits with its line.
#include <isovp.h>
#include <isovp/interrupts.h>
#include <isovp/slots.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define UART ((volatile uint8_t*)0x10000000)

enum { DATA = 0, IER = 1, IIR = 2, LSR = 5, EVENTS = 64 };

ISOVP_INPUT uint8_t mode;
ISOVP_OUTPUT struct {
    uint32_t cycle;
    uint32_t pc;
} events[EVENTS];

static volatile unsigned seen;
static volatile unsigned lines_ended;
static fp x[2] ISOVP_SLOTS;

static int timer_pending(void) { return (ISOVP_CSR_READ(mip) & ISOVP_TIMER_INTERRUPT) != 0; }

ISOVP_HANDLER static void handler(void) {
    if (seen < EVENTS) {
        events[seen].cycle = (uint32_t)ISOVP_CSR_READ(mcycle);
        events[seen].pc = (uint32_t)ISOVP_CSR_READ(mepc);
    }
    ++seen;
    CHECK((intptr_t)ISOVP_CSR_READ(mcause) < 0);
    if ((ISOVP_CSR_READ(mcause) & 0xff) == 7) {
        isovp_set_timer(isovp_time() + 50 + 13 * seen);
        return;
    }
    const unsigned line = isovp_claim();
    if (line == ISOVP_UART_LINE) {
        const char c = (char)UART[DATA];
        putchar(c ^ ' ');
        lines_ended += c == '.';
    } else {
        CHECK(line == ISOVP_INTERRUPT_LINE && !(ISOVP_REGISTER(ISOVP_STATUS) & ISOVP_STATUS_BUSY));
        for (unsigned i = 0; i < 6; ++i) slot_mul(isovp_slot(&x[0]), isovp_slot(&x[0]), isovp_slot(&x[1]));
    }
    isovp_complete(line);
}

static void allow(unsigned interrupts) {
    ISOVP_CSR_WRITE(mtvec, handler);
    ISOVP_CSR_SET(mie, interrupts);
    ISOVP_CSR_SET(mstatus, ISOVP_MSTATUS_MIE);
}

/// Interrupts fall into long blocks, into divides and into sleep.
static void work_under_interrupts(void) {
    const uint8_t three = 3;
    for (int i = 0; i < 2; ++i) slot_set(isovp_slot(&x[i]), &three, 1);
    isovp_enable_line(ISOVP_INTERRUPT_LINE);
    ISOVP_REGISTER(ISOVP_INTERRUPT) = 1;
    allow(ISOVP_TIMER_INTERRUPT | ISOVP_EXTERNAL_INTERRUPT);
    for (volatile unsigned value = 1; seen < EVENTS;) {
#pragma GCC unroll 20
        for (int i = 0; i < 20; ++i) value = value * 69069 + 1;
        value += 1000000007 / (value >> 20 | 1);
        if (value % 4 == 0) isovp_sleep();
    }
}

static void sleep_without_a_trap(void) {
    CHECK(timer_pending());  // mtimecmp starts at 0
    const uint64_t due = isovp_time() + 100 * (uint64_t)ISOVP_MTIME_HZ;
    isovp_set_timer(due);
    CHECK(!timer_pending());
    ISOVP_CSR_SET(mie, ISOVP_TIMER_INTERRUPT);
    isovp_sleep();
    CHECK(timer_pending() && isovp_time() - due < 3 && ISOVP_CSR_READ(time) - (uintptr_t)due < 5);
}

static void transmitter_interrupt(void) {
    UART[IER] = 2;
    CHECK((UART[IIR] & 15) == 2);
    CHECK((UART[IIR] & 15) == 1);
    UART[DATA] = '!';
    CHECK((UART[IIR] & 15) == 2);
}

static void echo(void) {
    CHECK(!(UART[LSR] & 1));
    UART[IER] = 1;
    isovp_enable_line(ISOVP_UART_LINE);
    allow(ISOVP_EXTERNAL_INTERRUPT);
    while (!lines_ended) {
    }
}

static void priorities(void) {
    UART[IER] = 2;
    ISOVP_REGISTER(ISOVP_INTERRUPT) = 1;
    isovp_enable_line(ISOVP_UART_LINE);
    isovp_enable_line(ISOVP_INTERRUPT_LINE);
    CHECK(ISOVP_PLIC(0x1000) == 1U << ISOVP_UART_LINE && ISOVP_PLIC(0x1008) == 1);
    ISOVP_PLIC(4 * ISOVP_INTERRUPT_LINE) = 2;
    ISOVP_PLIC(0x200000) = 2;
    CHECK(!(ISOVP_CSR_READ(mip) & ISOVP_EXTERNAL_INTERRUPT));
    ISOVP_PLIC(0x200000) = 0;
    CHECK(isovp_claim() == ISOVP_INTERRUPT_LINE);
    CHECK(isovp_claim() == ISOVP_UART_LINE);
    CHECK(isovp_claim() == 0);
    isovp_complete(ISOVP_UART_LINE);
    CHECK(isovp_claim() == ISOVP_UART_LINE);
    ISOVP_CLINT(0) = 1;
    CHECK(ISOVP_CSR_READ(mip) & ISOVP_SOFTWARE_INTERRUPT);
}

/// Two rules of the PLIC's specification that QEMU does not follow.
static void claim_and_completion(void) {
    UART[IER] = 2;
    isovp_enable_line(ISOVP_UART_LINE);
    ISOVP_PLIC(0x200000) = 7;
    CHECK(isovp_claim() == ISOVP_UART_LINE);  // whatever the threshold
    ISOVP_PLIC(0x2000) = 0;
    isovp_complete(ISOVP_UART_LINE);  // ignored, since the source is disabled
    isovp_enable_line(ISOVP_UART_LINE);
    CHECK(isovp_claim() == 0);
    isovp_complete(ISOVP_UART_LINE);
    CHECK(isovp_claim() == ISOVP_UART_LINE);
}

int main(void) {
    static void (*const modes[])(void) = {
        work_under_interrupts, sleep_without_a_trap, transmitter_interrupt, echo, priorities,
        claim_and_completion};
    modes[mode]();
    return 0;
}
