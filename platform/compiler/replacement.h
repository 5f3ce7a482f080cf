// Routine files that take the place of an image's own. The image's C code stays, so what that relies on must
// too.
#pragma once

#include "platform/compiler/language/syntax.h"

namespace isovp::routines {

/// Throws InputError if `changed` differs from `built` in the prime, in an exported constant, or in the
/// number, the parameters or the result of a step or task. It may add steps and tasks after the others.
void check_replacement(const Program& built, const Program& changed);

}  // namespace isovp::routines
