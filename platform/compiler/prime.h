// The prime, from an expression or from a program.
#pragma once

#include "platform/compiler/language/syntax.h"

namespace isovp::routines {

/// The value of an integer expression such as `2^372*3^239-1`. Messages name `source.name`.
BigInt evaluate_integer(const SourceFile& source);

/// The program's own `const p`, if it has one. It has passed `check_prime`, here or when it was `built_in`.
std::optional<BigInt> declared_prime(const Program& program, bool built_in = false);

/// Refuses anything but an odd prime of at most `max_prime_bits`. The message starts with `origin`.
void check_prime(const BigInt& value, const std::string& origin);

}  // namespace isovp::routines
