// Sets each control bit of the system control space, and prints what the core then does. Nothing that it
// prints depends on time.
#include <isovp/interrupts.h>
#include <stdio.h>

#define ICSR ISOVP_SYSTEM(0xe000ed04)
#define AIRCR ISOVP_SYSTEM(0xe000ed0c)
#define CCR ISOVP_SYSTEM(0xe000ed14)
#define SHCSR ISOVP_SYSTEM(0xe000ed24)
#define CFSR ISOVP_SYSTEM(0xe000ed28)
#define HFSR ISOVP_SYSTEM(0xe000ed2c)
#define MMFAR ISOVP_SYSTEM(0xe000ed34)
#define CPACR ISOVP_SYSTEM(0xe000ed88)
#define MPU_TYPE ISOVP_SYSTEM(0xe000ed90)
#define MPU_CTRL ISOVP_SYSTEM(0xe000ed94)
#define MPU_RBAR ISOVP_SYSTEM(0xe000ed9c)
#define MPU_RASR ISOVP_SYSTEM(0xe000eda0)
#define STIR ISOVP_SYSTEM(0xe000ef00)
#define FPCCR ISOVP_SYSTEM(0xe000ef34)
/// QEMU also sets bit 10, which only ARMv8-M has.
#define FPCCR_BITS (FPCCR & ~0x400U)
#define FPCAR ISOVP_SYSTEM(0xe000ef38)
#define FPDSCR ISOVP_SYSTEM(0xe000ef3c)

// NOLINTBEGIN(bugprone-macro-parentheses): the assembly must stay a bare string literal
#define READ(instruction)                                            \
    __extension__({                                                  \
        uint32_t value;                                              \
        __asm__ volatile(instruction : "=r"(value)::"r0", "memory"); \
        value;                                                       \
    })
#define RUN(instructions, operand) __asm__ volatile(instructions ::"r"(operand) : "r0", "r1", "r2", "memory")
// NOLINTEND(bugprone-macro-parentheses)
#define SYNC() __asm__ volatile("dsb\nisb" ::: "memory")

enum { NONBASETHRDENA = 1, USERSETMPEND = 2, UNALIGN_TRP = 8, STKALIGN = 1 << 9 };
enum { SVCALLACT = 1 << 7 };
enum { REGION_VALID = 16, EXECUTE_NEVER = 1 << 28, MMARVALID = 0x80, FETCH_FAULTS = 0x101, INVPC = 1 << 18 };

static void show(const char* what, uint32_t value) { printf("%s: %lx\n", what, (unsigned long)value); }

static void (*volatile service)(uint32_t* frame);
void serve(uint32_t* frame) { service(frame); }

static void call(void (*handler)(uint32_t* frame)) {
    service = handler;
    __asm__ volatile("svc 0" ::: "memory");
}

/// Every instruction that faults here has 32 bits, and every fetch that does comes after a call.
void recover(uint32_t* frame) {
    const uint32_t status = CFSR;
    printf("fault %lu: CFSR %lx, HFSR %lx\n", (unsigned long)READ("mrs %0, ipsr"), (unsigned long)status,
           (unsigned long)HFSR);
    if (status & MMARVALID) show("offset", MMFAR % 1024);
    CFSR = status;
    HFSR = HFSR;
    if (status & INVPC) SHCSR &= ~SVCALLACT;
    if (status & FETCH_FAULTS) {
        frame[6] = frame[5] & ~1U;
    } else if (!(status & INVPC)) {
        frame[6] += 4;
    }
}

__asm__(
    ".global HardFault_Handler, MemManage_Handler, BusFault_Handler, UsageFault_Handler, SVC_Handler\n"
    ".thumb_func\nHardFault_Handler:\n.thumb_func\nMemManage_Handler:\n.thumb_func\nBusFault_Handler:\n"
    ".thumb_func\nUsageFault_Handler:\nmov r0, sp\norr lr, #9\nb recover\n"
    ".thumb_func\nSVC_Handler:\nmov r0, sp\nb serve\n"
    ".thumb_func\nreturn_wrongly: bic lr, #1\nbx lr\n");
void return_wrongly(uint32_t* frame);

static volatile uint32_t seen, seen_too;
void IRQ5_Handler(void) { ++seen; }
void PendSV_Handler(void) { SHCSR |= SVCALLACT; }

static void drop_privilege(void) { RUN("mrs r0, control\norr r0, %0\nmsr control, r0\nisb", 1); }
static void grant_privilege(uint32_t* frame) {
    (void)frame;
    RUN("mrs r0, control\nbic r0, %0\nmsr control, r0", 1);
}

static void note_handlers(uint32_t* frame) {
    seen = SHCSR;
    seen_too = (frame[7] >> 9 & 1) << 4 | (uintptr_t)frame % 8;
}

static void control_bits(void) {
    static uint32_t words[2];
    call(note_handlers);
    show("SHCSR", seen);
    for (int aligns = 0; aligns < 2; ++aligns) {
        CCR = aligns ? STKALIGN : 0;
        RUN("msr control, %0\nisb\nsub sp, #4\nsvc 0\nadd sp, #4", 0);
        show("the frame's alignment", seen_too);
    }
    CCR |= UNALIGN_TRP;
    SYNC();
    RUN("ldr.w r0, [%0, #1]\nstrh.w r0, [%0, #1]\nldrh.w r0, [%0, #2]", words);
    CCR &= ~UNALIGN_TRP;

    RUN("ldrt r0, [%0]", &CCR);
    isovp_enable_line(5);
    for (int open = 0; open < 2; ++open) {
        seen = 0;
        CCR = STKALIGN | (open ? USERSETMPEND : 0);
        drop_privilege();
        RUN("mov r0, #5\nstr.w r0, [%0]\ndsb\nisb", &STIR);
        call(grant_privilege);
        show("interrupts through STIR", seen);
    }

    ((void (*)(void))0x40004401)();
    call(return_wrongly);

    // PendSV returns to the thread while SVCall stays active.
    for (int allowed = 0; allowed < 2; ++allowed) {
        CCR = STKALIGN | (allowed ? NONBASETHRDENA : 0);
        ICSR = 1 << 28;
        SYNC();
        show("SHCSR in the thread", SHCSR);
        SHCSR = 7 << 16;
    }
}

static void use_fpu(uint32_t* frame) {
    seen = FPCCR_BITS;
    seen_too = READ("vmrs %0, fpscr") & 0x07c00000;
    show("FPCCR at the entry", seen);
    show("and after the first instruction", FPCCR_BITS);
    show("the handler's modes", seen_too);
    if (seen & 1) show("FPCAR", FPCAR - (uintptr_t)frame);
    show("the saved s1", frame[9]);
    RUN("vmov s1, %0\nvmsr fpscr, %0", 3 << 22);
}

static void floating_point(void) {
    show("MVFR0", ISOVP_SYSTEM(0xe000ef40));
    FPDSCR = 1 << 24;
    for (uint32_t lazily = 0; lazily < 2; ++lazily) {
        FPCCR = 1U << 31 | lazily << 30;
        service = use_fpu;
        RUN("msr control, %0\nisb", 0);
        show("CONTROL before and after",
             READ("mrs r0, control\nvmov s1, r0\nmrs %0, control\nadd %0, %0, r0, lsl #4"));
        RUN("vmov s1, %0\nsvc 0", 0x1234 + lazily);
        seen = READ("vmov %0, s1");
        show("s1", seen);
        show("the thread's modes", READ("vmrs %0, fpscr") & 0x07c00000);
    }
    FPCCR = 0;
    RUN("msr control, %0\nisb\nvmov s0, %0", 0);
    show("CONTROL without ASPEN", READ("mrs %0, control"));
    CPACR = 5 << 20;
    drop_privilege();
    RUN("vmov s0, %0", 0);
    call(grant_privilege);
    CPACR = 15 << 20;
    SYNC();
}

static void set_region(unsigned number, uintptr_t base, unsigned size_log2, uint32_t attributes) {
    MPU_RBAR = base | REGION_VALID | number;
    MPU_RASR = attributes | (size_log2 - 1) << 1 | 1;
    SYNC();
}

static void protection(void) {
    static _Alignas(1024) volatile uint32_t guarded[256];
    show("MPU_TYPE", MPU_TYPE);
    set_region(0, 0, 32, 3 << 24);
    MPU_CTRL = 1;
    guarded[0] = 0x47704770;  // bx lr
    for (uint32_t ap = 0; ap < 8; ++ap) {
        if (ap == 4) continue;
        show("AP", ap);
        set_region(1, (uintptr_t)guarded, 10, ap << 24 | (ap == 6 ? EXECUTE_NEVER : 0) | 2 << 8);
        RUN("ldr.w r0, [%0, #4]\nstr.w r0, [%0, #8]\nldrt r0, [%0, #12]\nstrt r0, [%0, #16]", guarded);
        ((void (*)(void))((uintptr_t)guarded | 1))();
        RUN("str.w r0, [%0, #128]", guarded);  // its part of the region is disabled
        drop_privilege();
        RUN("ldr.w r0, [%0, #4]\nstr.w r0, [%0, #8]", guarded);
        ((void (*)(void))((uintptr_t)guarded | 1))();
        call(grant_privilege);
    }
    RUN("cpsid f\nstr.w r0, [%0, #4]\ncpsie f", guarded);
    MPU_CTRL = 0;
    SYNC();
}

static void changed_code(void) {
    static _Alignas(4) volatile uint16_t code[2] = {0, 0x4770};
    for (uint16_t value = 1; value < 3; ++value) {
        code[0] = 0x2000 | value;  // movs r0, #value
        SYNC();
        show("from RAM", ((uint32_t(*)(void))((uintptr_t)code | 1))());
    }
}

int main(void) {
    // The start-up code leaves this word alone, since it lies deep in the stack.
    volatile uint32_t* const runs = (volatile uint32_t*)0x20011000;
    if (*runs == 1) {
        show("SHCSR after the reset", SHCSR);
        return 0;
    }
    SHCSR = 7 << 16;
    control_bits();
    floating_point();
    protection();
    changed_code();
    *runs = 1;
    AIRCR = 0x05fa0004;
    for (;;) SYNC();
}
