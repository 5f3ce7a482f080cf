// Parses expressions, by precedence climbing.
#pragma once

#include "platform/compiler/language/syntax.h"
#include "platform/compiler/language/token_stream.h"

namespace isovp::routines {

Expression parse_expression(TokenStream& tokens);

}  // namespace isovp::routines
