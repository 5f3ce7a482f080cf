// Routine files that take the place of an image's own. The image's C code stays, so what that relies on must
// too.
#pragma once

#include "platform/compiler/partition.h"

namespace isovp::routines {

/// Throws InputError if `changed` differs from `built` in the prime, in an exported constant, in the number,
/// the parameters or the result of a step or task, or in the code of one that the partition runs on the CPU.
/// It may add commands after the others.
void check_replacement(const Program& built, const Program& changed, Partition partition);

}  // namespace isovp::routines
