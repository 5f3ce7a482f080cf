// A driver of the coprocessor for any CPU. It is C99, and needs no library. isovp_commands.h adds a function
// for each command of this design.
//
// Define ISOVP_COPROCESSOR as the address of the first register. If a plain pointer does not reach the
// registers, define ISOVP_READ(offset) and ISOVP_WRITE(offset, value) too; both move 32 bits.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "isovp/registers.h"

#ifndef ISOVP_READ
#define ISOVP_READ(offset) (*(volatile uint32_t*)(uintptr_t)(ISOVP_COPROCESSOR + (offset)))
#define ISOVP_WRITE(offset, value) (ISOVP_READ(offset) = (value))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// Ends all commands and clears the error. Returns 0 if the coprocessor is there, and has this design's
/// length of the prime and number of slots.
int isovp_driver_start(void);

/// Queues a command with its first `count` arguments. It stalls the bus while the queue is full.
void isovp_driver_send(uint32_t command, const int32_t* arguments, size_t count);

/// Whether a command is under way or waits. It never stalls the bus.
int isovp_driver_busy(void);

/// Polls until all commands have ended. Returns 0, or the first error as one of ISOVP_ERROR_...; after one,
/// commands are ignored until `isovp_driver_start`.
uint32_t isovp_driver_wait(void);

/// Waits likewise, and returns the result of the last command.
int32_t isovp_driver_result(void);

/// These wait likewise, and then move a little-endian integer of at most ISOVP_ELEMENT_LENGTH bytes into a
/// slot or out of it. The commands `enter` and `leave` convert between such an integer and an element.
void isovp_driver_write(int32_t slot, const uint8_t* bytes, size_t size);
void isovp_driver_read(int32_t slot, uint8_t* bytes, size_t size);

#ifdef __cplusplus
}
#endif
