// The marks of <isovp.h> on RISC-V. They are comparisons whose result goes to x0, which the ISA sets aside as
// hints.
#pragma once

#define ISOVP_MARK_REGION_BEGIN(name) __asm__ volatile("slti zero, %0, 1" ::"r"(name) : "memory")
#define ISOVP_MARK_REGION_END() __asm__ volatile("slti zero, zero, 2" ::: "memory")
#define ISOVP_MARK_SECRET(pointer, size) \
    __asm__ volatile("slt zero, %0, %1" ::"r"(pointer), "r"(size) : "memory")
#define ISOVP_MARK_PUBLIC(pointer, size) \
    __asm__ volatile("sltu zero, %0, %1" ::"r"(pointer), "r"(size) : "memory")
#define ISOVP_MARK_PUBLIC_REGISTER(variable) __asm__ volatile("sltiu zero, %0, 0" : "+r"(variable))
