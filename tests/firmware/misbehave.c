// Goes wrong in the way that the input `mode` picks. The tests find each place by its comment.
#include <isovp.h>
#include <isovp/slots.h>
#include <stdio.h>
#include <string.h>

ISOVP_INPUT uint8_t mode;

static fp x[3] ISOVP_SLOTS;

__attribute__((noipa)) static int peek(const volatile int* address) {
    return *address;  // unmapped
}

__attribute__((noipa)) static int recurse(int depth) {  // overflow
    volatile char frame[500] = {0};
    return depth == 1000000 ? 0 : recurse(depth + 1) + frame[depth % 500];
}

__attribute__((noipa)) static void misuse(void) {
    const int32_t a = isovp_slot(&x[0]);
    const int32_t b = isovp_slot(&x[1]);
    uint8_t bytes[32];
    memset(bytes, 0xff, sizeof bytes);
    slot_set(a, bytes, 8);
    if (mode == 21) {
        for (int i = 0; i < 3; ++i) slot_add(a, a, b);  // never_written
    }
    if (mode == 22) slot_set(b, bytes, sizeof bytes);  // not_reduced
    if (mode == 23) {
        isovp_write_slot(b, bytes, sizeof bytes);
        slot_mul(a, a, b);  // raw operand
    }
    if (mode == 24) isovp_command(99);  // unknown_command
    if (mode == 25) {
        ISOVP_REGISTER(ISOVP_MODE) = 1;
        for (int i = 0; i < 20; ++i) slot_mul(a, a, a);  // queue_overflow
    }
    if (mode == 26) {
        isovp_command(99);
        ISOVP_REGISTER(ISOVP_CONTROL) = ISOVP_CONTROL_RESET;
    }
    if (mode == 27 || mode == 28) {
        const int32_t copy = isovp_slot(&x[2]);
        if (mode == 28) isovp_write_slot(b, bytes, sizeof bytes);
        slot_select(copy, a, b, 0);
        slot_add(a, a, copy);
        slot_select(copy, a, b, 1);
        slot_copy(b, copy);
        slot_mul(a, a, b);  // bad copy
    }
    putchar('.');
}

int main(void) {
    switch (mode) {
        case 1: __asm__ volatile("nop; .word 0xffffffff"); break;  // illegal
        case 2: return peek((volatile int*)0x3000) + 1;            // calls peek
        case 3: __asm__ volatile("wfi"); break;                    // sleeps
        case 4:
            for (;;) {
            }
        case 5: ISOVP_REGION_END(); break;
        case 6:
            for (;;) ISOVP_REGION_BEGIN("deeper");
        case 7:
            isovp_command(999);
            isovp_wait();
            break;
        case 8: puts("bad \xff news"); return 42;
        case 9:
            for (;;) {
                ISOVP_REGION_BEGIN("again");
                ISOVP_REGION_END();
            }
        case 10: return recurse(0);
        case 11: return ((int (*)(void))0x40)() + 1;  // calls nowhere
        default: misuse(); break;
    }
    return 0;
}
