// What instructions cost on the RISC-V cores.
#pragma once

#include <vector>

#include "platform/cpu/engine/core_profile.h"

namespace isovp::cpu::riscv {

/// Needs "rocket" or "ibex".
const CoreProfile& core_profile(const std::string& name);

}  // namespace isovp::cpu::riscv
