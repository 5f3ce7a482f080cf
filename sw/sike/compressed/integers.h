// Integers modulo the orders 2^e2 and 3^e3, in constant time.
#pragma once

#include <stdbool.h>

#include "routines.h"

/// Little-endian. Modulo 2^e2, the bits from e2 on mean nothing until `cut_to_bits` clears them.
typedef struct {
    uint32_t words[ORDER_WORDS];
} integer;

typedef enum { MODULO_ORDER2, MODULO_ORDER3 } modulus;

integer integer_from_bytes(const uint8_t* bytes, size_t size);
void integer_to_bytes(uint8_t* bytes, size_t size, const integer* a);
void cut_to_bits(integer* a, unsigned bits);
bool is_below_order3(const integer* a);

/// Modulo 3^e3, these need operands below it.
integer integer_add(modulus m, const integer* a, const integer* b);
integer integer_subtract(modulus m, const integer* a, const integer* b);
integer integer_multiply(modulus m, const integer* a, const integer* b);

/// Needs a number that is 1 modulo 2, or modulo 3.
integer integer_invert(modulus m, const integer* a);
