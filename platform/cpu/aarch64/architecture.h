// AArch64 as the rest of the platform sees it.
#pragma once

#include "platform/cpu/engine/architecture.h"

namespace isovp::aarch64 {

const Architecture& architecture();
const CoreProfile& cortex_a72_profile();

}  // namespace isovp::aarch64
