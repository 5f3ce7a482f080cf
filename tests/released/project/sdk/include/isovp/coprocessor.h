// The coprocessor's driver. Commands go over the bus, or with ISOVP_CUSTOM_LINK defined as custom
// instructions.
#pragma once

#include <isovp/elements.h>

#define ISOVP_REGISTER(offset) (*(volatile uint32_t*)(uintptr_t)(ISOVP_COPROCESSOR + (offset)))

static inline void isovp_argument(unsigned number, int32_t value) {
    ISOVP_REGISTER(ISOVP_ARG + 4 * number) = (uint32_t)value;
}

/// Queues a command, and returns at once unless the queue is full.
static inline void isovp_command(uint32_t number) { ISOVP_REGISTER(ISOVP_COMMAND) = number; }

/// Waits as `isovp_wait` does, then returns the result of the last command.
int32_t isovp_result(void);

// The same for either link. ISOVP_SEND queues a command with its first `count` arguments, of the eight that
// follow. The command and the count must be constants. ISOVP_QUICK_SEND queues one of the commands 0 to 3.
// ISOVP_ASK reads STATUS, WAIT or RESULT.
#ifdef ISOVP_CUSTOM_LINK

#define ISOVP_CUSTOM(function, rs1, rs2)                                                          \
    __asm__ volatile(".insn r 0x0b, 3, %0, zero, %z1, %z2" ::"i"(function), "rJ"((int32_t)(rs1)), \
                     "rJ"((int32_t)(rs2))                                                         \
                     : "memory")

#define ISOVP_SEND(command, count, a0, a1, a2, a3, a4, a5, a6, a7)                                 \
    do {                                                                                           \
        if ((count) > 2) ISOVP_CUSTOM(ISOVP_LINK_ARGUMENTS + 1, a2, a3);                           \
        if ((count) > 4) ISOVP_CUSTOM(ISOVP_LINK_ARGUMENTS + 2, a4, a5);                           \
        if ((count) > 6) ISOVP_CUSTOM(ISOVP_LINK_ARGUMENTS + 3, a6, a7);                           \
        ISOVP_CUSTOM((command) < ISOVP_LINK_ARGUMENTS ? (command) : ISOVP_LINK_ARGUMENTS, a0, a1); \
        if ((command) >= ISOVP_LINK_ARGUMENTS) isovp_command(command);                             \
    } while (0)

#define ISOVP_QUICK_SEND(command, d, a, b) ISOVP_CUSTOM(command, d, (uint32_t)(a) + ((uint32_t)(b) << 16))

#define ISOVP_ASK(name)                                        \
    __extension__({                                            \
        uint32_t answer;                                       \
        __asm__ volatile(".insn r 0x0b, 4, %1, %0, zero, zero" \
                         : "=r"(answer)                        \
                         : "i"(ISOVP_LINK_##name)              \
                         : "memory");                          \
        answer;                                                \
    })

#else

#define ISOVP_SEND(command, count, ...)                                                            \
    do {                                                                                           \
        const int32_t arguments[] = {__VA_ARGS__};                                                 \
        _Pragma("GCC unroll 8") for (int i = 0; i < (count); ++i) isovp_argument(i, arguments[i]); \
        isovp_command(command);                                                                    \
    } while (0)

// Needs slots below 1024, which the linker script ensures for variables. A sum, not an or: the compiler then
// folds the operands' constant offsets into one.
#define ISOVP_QUICK_SEND(command, d, a, b) \
    (ISOVP_REGISTER(ISOVP_QUICK) =         \
         (command) + ((uint32_t)(d) << 2) + ((uint32_t)(a) << 12) + ((uint32_t)(b) << 22))

#define ISOVP_ASK(name) ISOVP_REGISTER(ISOVP_##name)

#endif
