#include "isovp_commands.h"

static uint32_t word_of_slot(int32_t slot, size_t word) {
    return ISOVP_WINDOW_OFFSET + (uint32_t)slot * ISOVP_SLOT_STRIDE + 4 * (uint32_t)word;
}

int isovp_driver_start(void) {
    if (ISOVP_READ(ISOVP_ID) != ISOVP_IDENTITY) return -1;
    ISOVP_WRITE(ISOVP_CONTROL, ISOVP_CONTROL_RESET);
    if (ISOVP_READ(ISOVP_FIELD_BITS) != ISOVP_PRIME_BITS) return -1;
    return ISOVP_READ(ISOVP_SLOT_COUNT) == ISOVP_USABLE_SLOTS ? 0 : -1;
}

void isovp_driver_send(uint32_t command, const int32_t* arguments, size_t count) {
    for (size_t i = 0; i < count; ++i) ISOVP_WRITE(ISOVP_ARG + 4 * (uint32_t)i, (uint32_t)arguments[i]);
    ISOVP_WRITE(ISOVP_COMMAND, command);
}

int isovp_driver_busy(void) { return (ISOVP_READ(ISOVP_STATUS) & ISOVP_STATUS_BUSY) != 0; }

// WAIT alone would do, but a command can take millions of cycles, and many buses time out sooner.
uint32_t isovp_driver_wait(void) {
    while (isovp_driver_busy()) {
    }
    return ISOVP_READ(ISOVP_WAIT) & ISOVP_STATUS_ERROR ? ISOVP_READ(ISOVP_ERROR) : 0;
}

int32_t isovp_driver_result(void) {
    isovp_driver_wait();
    return (int32_t)ISOVP_READ(ISOVP_RESULT);
}

// An integer fills whole words of 64 bits.
void isovp_driver_write(int32_t slot, const uint8_t* bytes, size_t size) {
    isovp_driver_wait();
    for (size_t i = 0; i < (ISOVP_PRIME_BITS + 63) / 64 * 2; ++i) {
        uint32_t word = 0;
        for (size_t j = 0; j < 4 && 4 * i + j < size; ++j) word |= (uint32_t)bytes[4 * i + j] << (8 * j);
        ISOVP_WRITE(word_of_slot(slot, i), word);
    }
}

void isovp_driver_read(int32_t slot, uint8_t* bytes, size_t size) {
    uint32_t word = 0;
    isovp_driver_wait();
    for (size_t i = 0; i < size; ++i) {
        word = i % 4 == 0 ? ISOVP_READ(word_of_slot(slot, i / 4)) : word >> 8;
        bytes[i] = (uint8_t)word;
    }
}
