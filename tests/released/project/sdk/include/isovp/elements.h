// The types of field elements. A variable of one, or of a record of them, is declared with ISOVP_SLOTS.
//
// With a coprocessor it then lives in the operand RAM: the linker gives it slots, and its address lies in the
// CPU's window on them. With ISOVP_SOFTWARE defined it lives in main memory, and its address stands for its
// slot.
#pragma once

#include <isovp/registers.h>
#include <stddef.h>
#include <stdint.h>

#ifdef ISOVP_SOFTWARE

#include "arithmetic.h"

#define ISOVP_SLOTS
#define ISOVP_SLOT_STEP ISOVP_ELEMENT_BYTES
#define ISOVP_ELEMENT_SIZE ISOVP_ELEMENT_BYTES

static inline int32_t isovp_slot(const void* variable) { return (int32_t)(uintptr_t)variable; }

#else

#define ISOVP_SLOTS __attribute__((section(".isovp_slots")))

/// From one element's slot to the next's.
#define ISOVP_SLOT_STEP 1
#define ISOVP_ELEMENT_SIZE ISOVP_SLOT_STRIDE

static inline int32_t isovp_slot(const void* variable) {
    // No subtraction: the compiler would fold that into an address that the linker cannot reach.
    return (int32_t)((uintptr_t)variable / ISOVP_SLOT_STRIDE % ISOVP_WINDOW_SLOTS);
}

#endif

/// An element of Fp, in the arithmetic's own representation. Reach it through <isovp/slots.h>.
typedef struct {
    _Alignas(8) uint8_t bytes[ISOVP_ELEMENT_SIZE];
} fp;

typedef struct {
    fp re;
    fp im;
} fp2;

/// An integer that is no longer than the prime, of which routines read bits.
typedef struct {
    _Alignas(8) uint8_t bytes[ISOVP_ELEMENT_SIZE];
} scalar;

/// Stores a little-endian integer in a slot, as it is. It must be no longer than the prime.
void isovp_write_slot(int32_t slot, const uint8_t* bytes, size_t size);
void isovp_read_slot(uint8_t* bytes, size_t size, int32_t slot);

/// Returns when every operation has ended. After an error, it prints the cause and ends the program.
void isovp_wait(void);

/// Prints the description of an ERROR code and ends the program.
_Noreturn void isovp_fault(uint32_t code);
