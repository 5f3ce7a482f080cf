// What a RISC-V instruction does, in the terms that instruments know.
#pragma once

#include <array>

#include "platform/cpu/riscv/hart.h"

namespace isovp::riscv {

class EffectsDecoder {
public:
    /// The hart must be in the state before the instruction. The result is valid until the next call.
    const Effects& of(const Instruction& instruction, const Hart& hart);

private:
    void describe_vector(Effects& effects, const Instruction& instruction, const Hart& hart);

    /// Each class of instructions sets the same few fields every time. The others keep their defaults, and so
    /// need not be cleared for each instruction, which would double the time of a leak check.
    std::array<Effects, instruction_class_count> by_class_;
    Dataflow vector_flow_;
};

}  // namespace isovp::riscv
