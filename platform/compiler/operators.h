// The integer operators: what each does to constants, and how the sequencer and C do it at run time.
#pragma once

#include <optional>
#include <string_view>

#include "ip/fsm/microcode.h"
#include "platform/compiler/language/source.h"

namespace isovp::routines {

/// Exact. Division rounds down. Refuses a result of more than `max_constant_bits`.
BigInt fold(std::string_view symbol, const BigInt& a, const BigInt& b, const Location& where);

/// Whether the operation gives the same on 32-bit integers. Needs an operator that those have.
bool is_exact_in_32_bits(std::string_view symbol, const BigInt& a, const BigInt& b);

/// What a run-time operator gives, before and after it wraps at 32 bits. The first needs a shift below 32.
BigInt exactly(Opcode opcode, std::int32_t a, std::int32_t b);
std::int32_t at_run_time(Opcode opcode, std::int32_t a, std::int32_t b);

/// Nothing for the operators that only constants have.
std::optional<Opcode> integer_opcode(std::string_view symbol);

/// A format for the C expression, with the two operands as `{0}` and `{1}`.
std::string_view c_expression(Opcode opcode);

}  // namespace isovp::routines
