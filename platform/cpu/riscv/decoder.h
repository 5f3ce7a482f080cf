// Decodes a block, and works out its cycles on a core profile.
#pragma once

#include "platform/cpu/riscv/hart.h"

namespace isovp::riscv {

Block decode_block(std::uint64_t start, const CoreProfile& profile, Environment& environment);

/// Runs one instruction of a block. Returns whether the block goes on.
bool execute_alone(Hart& hart, const Decoded* instruction);

/// Whether it moves the stack pointer by some distance, which may make the stack grow.
bool adjusts_stack(const Instruction& instruction);

}  // namespace isovp::riscv
