// Connects the C library to the UART and the test finisher of QEMU's virt board, which the SoC shares.
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#define UART ((volatile uint8_t*)0x10000000)
#define FINISHER (*(volatile uint32_t*)0x100000)

enum { UART_DATA = 0, UART_LSR = 5, LSR_RECEIVED = 1, LSR_TRANSMITTER_EMPTY = 0x20 };
enum { FINISHER_PASS = 0x5555, FINISHER_FAIL = 0x3333 };

static int put(char c, FILE* stream) {
    (void)stream;
    while (!(UART[UART_LSR] & LSR_TRANSMITTER_EMPTY)) {
    }
    UART[UART_DATA] = (uint8_t)c;
    return (unsigned char)c;
}

static int get(FILE* stream) {
    (void)stream;
    while (!(UART[UART_LSR] & LSR_RECEIVED)) {
    }
    return UART[UART_DATA];
}

// NOLINTNEXTLINE(misc-non-copyable-objects): picolibc leaves it to the program to define its streams.
static FILE console = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);
FILE* const stdin = &console;
FILE* const stdout = &console;
FILE* const stderr = &console;

void _exit(int status) {
    for (;;) FINISHER = status == 0 ? FINISHER_PASS : (uint32_t)status << 16 | FINISHER_FAIL;
}
