// The unconventional radix, for p = 2^a·3^b − 1. An element is RADIX_DIGITS digits below RADIX = 2^α·3^β, the
// top one below RADIX_TOP = RADIX / RADIX_WRAP. They count from 0 to p, so both of those stand for zero.
//
// A carry out of the top digit is worth p + 1, and so comes in again at the bottom.
#pragma once

#include <isovp/software.h>

#if RADIX_WORD_BITS == 64
typedef uint64_t __attribute__((may_alias)) digit;
#else
typedef uint32_t __attribute__((may_alias)) digit;
#endif

static inline digit radix_of(size_t position) { return position == RADIX_DIGITS - 1 ? RADIX_TOP : RADIX; }
