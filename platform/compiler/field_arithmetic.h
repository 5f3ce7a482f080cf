// The operators on fp and fp2 = fp(i), i² = −1, spelt out as operations in Fp.
#pragma once

#include "platform/compiler/code_builder.h"

namespace isovp::routines {

/// Needs a field element on one side at least.
Value field_arithmetic(CodeBuilder& builder, std::string_view symbol, const Value& a, const Value& b,
                       const Location& where);

}  // namespace isovp::routines
