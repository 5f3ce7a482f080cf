// The custom instructions that carry commands to the coprocessor. <isovp/coprocessor.h> describes these
// macros.
#pragma once

#include <isovp/registers.h>
#include <stdint.h>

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
