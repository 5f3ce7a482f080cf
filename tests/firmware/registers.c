// Tries the registers of the UART, the CLINT, the PLIC and the finisher at every width, and prints what it
// saw. It needs no C library, and runs on QEMU's virt board as well, whose output is the reference.
#include <stdint.h>

#define UART ((volatile uint8_t*)0x10000000)
#define WORD(address) (*(volatile uint32_t*)(uintptr_t)(address))
#define COUNT(array) (sizeof(array) / sizeof(array)[0])

enum { DATA, IER, IIR, LCR, MCR, LSR, MSR, SCR, FCR = IIR };
enum { LOOPBACK = 0x10, DIVISOR_LATCH = 0x80 };
enum { FINISHER = 0x100000, CLINT = 0x2000000, MTIME = 0x200bff8, PLIC = 0xc000000 };

/// The handler notes the cause, and skips the instruction. It is built without compressed instructions,
/// and leaves t5 and t6 to the handler.
volatile uintptr_t cause;
__asm__(
    ".section .text.unlikely, \"ax\"  # the first in the linker's script, where QEMU starts\n"
    ".global _start\n"
    "_start: li sp, 0x80100000; la t0, 1f; csrw mtvec, t0; j main\n"
    "1: csrr t6, mcause; sw t6, cause, t5\n"
    "csrr t6, mepc; addi t6, t6, 4; csrw mepc, t6; mret\n"
    ".text");

/// The UART is under test, so the output waits here until the end.
static char text[1 << 17];
static unsigned length;

static void print(const char* words) {
    while (*words) text[length++] = *words++;
}

static void print_hex(uintptr_t value) {
    text[length++] = ' ';
    for (int shift = 8 * sizeof value - 4; shift >= 0; shift -= 4) {
        if (value >> shift || shift == 0) text[length++] = "0123456789abcdef"[value >> shift & 15];
    }
}

static void print_load(uintptr_t address, unsigned width, uintptr_t mask) {
    cause = 0;
    const uintptr_t value = width == 1   ? *(volatile uint8_t*)address
                            : width == 2 ? *(volatile uint16_t*)address
                            : width == 4 ? *(volatile uint32_t*)address
                                         : *(volatile uintptr_t*)address;
    if (cause) print(" trap");
    print_hex(cause ? cause : value & mask);
}

static void print_store(uintptr_t address, unsigned width, uintptr_t value) {
    cause = 0;
    if (width == 1) *(volatile uint8_t*)address = (uint8_t)value;
    if (width == 2) *(volatile uint16_t*)address = (uint16_t)value;
    if (width == 4) *(volatile uint32_t*)address = (uint32_t)value;
    if (width == 8) *(volatile uintptr_t*)address = value;
    print(cause ? " trap" : " stored");
    print_hex(cause);
}

/// At each width to which the address is aligned: reads, writes, and reads again. Only `mask` is compared.
static void try_address(uintptr_t address, uintptr_t mask, void (*print_device)(void)) {
    static const uint64_t patterns[] = {0x7e3c5a96c3e1d2b7, 0x0123456709abcd58};
    for (unsigned width = 1; width <= sizeof(uintptr_t) && address % width == 0; width *= 2) {
        print_hex(address);
        print_hex(width);
        print_load(address, width, mask);
        for (unsigned i = 0; i < COUNT(patterns); ++i) {
            print_store(address, width, (uintptr_t)patterns[i] + 2 * width);
            print_load(address, width, mask);
            if (print_device) print_device();
        }
        print("\n");
    }
}

/// Leaves the UART in loopback, so that no byte reaches the console.
static void print_uart(void) {
    for (unsigned i = IER; i <= SCR; ++i) print_hex(UART[i]);
    print_hex(UART[DATA]);
    UART[MCR] = LOOPBACK;
}

static void try_uart_registers(void) {
    print_uart();
    UART[LCR] = DIVISOR_LATCH;
    print_uart();
    print("\n");
    for (unsigned latch = 0; latch <= DIVISOR_LATCH; latch += DIVISOR_LATCH) {
        for (unsigned offset = 0; offset <= 8; ++offset) {
            UART[LCR] = (uint8_t)latch;
            try_address((uintptr_t)UART + offset, UINTPTR_MAX, print_uart);
            UART[FCR] = 0;
        }
    }
    UART[LCR] = 3;
}

static void try_loopback(void) {
    for (unsigned outputs = 0; outputs < 16; ++outputs) {
        UART[MCR] = (uint8_t)(LOOPBACK | outputs);
        print_hex(UART[MSR]);
    }
    static const uint8_t counts[] = {1, 2, 16, 17};
    for (unsigned mode = 0; mode < 16; ++mode) {
        UART[FCR] = mode & 1;
        UART[IER] = (uint8_t)(mode >> 1);
        for (unsigned i = 0; i < COUNT(counts); ++i) {
            print("\nloopback");
            for (unsigned k = 0; k < counts[i]; ++k) UART[DATA] = (uint8_t)('a' + k);
            for (unsigned k = 0; k <= counts[i]; ++k) print_uart();
        }
        UART[DATA] = '!';
        UART[FCR] = (mode & 1) | 6;  // clears both FIFOs
        print_uart();
    }
    print("\n");
    UART[IER] = 0;
    UART[MCR] = 0;
}

static void try_range(uintptr_t first, uintptr_t last) {
    for (uintptr_t address = first; address <= last; address += 2) try_address(address, UINTPTR_MAX, 0);
}

static void try_clint(void) {
    try_range(CLINT, CLINT + 8);
    try_range(CLINT + 0x3ff8, CLINT + 0x4010);
    try_range(MTIME - 8, MTIME - 2);
    try_address(MTIME, ~(uintptr_t)0xffffffff, 0);  // the low half runs
    WORD(MTIME) = 0;
    try_address(MTIME + 4, UINTPTR_MAX, 0);
    try_range(CLINT + 0xc000, CLINT + 0xc000);
    try_range(CLINT + 0xfff8, CLINT + 0xfff8);
}

static void try_plic(void) {
    // QEMU 7.2 has a priority for a source 96, which has no enable bit. Later releases do not.
    for (unsigned source = 0; source < 130; ++source)
        try_address(PLIC + 4 * source, source == 96 ? 0 : UINTPTR_MAX, 0);
    try_range(PLIC + 0xff8, PLIC + 0x1010);
    for (unsigned context = 0; context < 3; ++context) {
        const uintptr_t enables = PLIC + 0x2000 + 0x80 * context;
        try_address(enables, ~(uintptr_t)1, 0);  // the specification wires bit 0 to zero, and QEMU does not
        try_range(enables + 2, enables + 0x10);
        try_range(enables + 0x7c, enables + 0x7c);
        try_range(PLIC + 0x200000 + 0x1000 * context, PLIC + 0x200008 + 0x1000 * context);
    }
    try_range(PLIC + 0x5ffffc, PLIC + 0x600000);
}

int main(void) {
    try_plic();
    try_clint();
    try_range(FINISHER, FINISHER + 8);
    try_range(FINISHER + 0xffc, FINISHER + 0xffe);
    try_uart_registers();
    try_loopback();
    for (unsigned i = 0; i < length; ++i) *(volatile uint32_t*)UART = (uint8_t)text[i];
    *(volatile uint16_t*)FINISHER = 0x5555;
    for (;;) {
    }
}
