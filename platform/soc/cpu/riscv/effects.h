// What a RISC-V instruction does, in the terms that instruments know.
#pragma once

#include "platform/soc/cpu/riscv/hart.h"

namespace isovp::riscv {

/// The hart must be in the state before the instruction.
Effects effects_of(const Instruction& instruction, const Hart& hart);

}  // namespace isovp::riscv
