// Writes a block's host code: its bookkeeping, memory accesses and jumps. `arithmetic_emitter` does the rest.
#pragma once

#include "platform/cpu/translator/host_state.h"

namespace isovp::riscv::x86 {

void emit_block(Assembler& assembler, const Hart& hart, Block& block, Links& links);

}  // namespace isovp::riscv::x86
