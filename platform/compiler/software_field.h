// The generated parts of field arithmetic on the CPU: constants for the C code, and unrolled assembly.
#pragma once

#include <optional>

#include "ip/multiplier/smooth_prime.h"

namespace isovp {

/// Of the radices in which sw/sdk/software/radix.c and its assembly can work with such words, the one with
/// the fewest digits.
std::optional<Radix> software_radix(const BigInt& prime, unsigned word_length);

/// arithmetic.h
std::string arithmetic_header(const BigInt& prime);

}  // namespace isovp
