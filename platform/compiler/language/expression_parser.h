// Parses expressions, by precedence climbing.
#pragma once

#include "ip/fsm/language/syntax.h"
#include "ip/fsm/language/token_stream.h"

namespace isovp::routines {

Expression parse_expression(TokenStream& tokens);

}  // namespace isovp::routines
