// The generated parts of field arithmetic on the CPU: constants for the C code, and unrolled assembly.
#pragma once

#include <optional>

#include "ip/multiplier/smooth_prime.h"

namespace isovp {

/// The one with the fewest digits that sw/sdk/software/radix.c or its assembly can work in, on such words.
std::optional<Radix> software_radix(const BigInt& prime, unsigned word_length);

/// arithmetic.h
std::string arithmetic_header(const BigInt& prime);

}  // namespace isovp
