// The host code of the instructions that only compute on registers.
#pragma once

#include "platform/soc/cpu/riscv/x86/register_cache.h"

namespace isovp::riscv::x86 {

class ArithmeticEmitter {
public:
    ArithmeticEmitter(Assembler& assembler, const Hart& hart, RegisterCache& registers)
        : a_(assembler), hart_(hart), registers_(registers), narrow_(hart.profile.register_bits == 32) {}

    /// Returns false, with nothing written, for one that the interpreter must run.
    bool emit(const Instruction& instruction);

    /// At the guest's width. A write to a host register's lower half clears the upper one.
    Gp sized(const ops::Gpq& host) const { return narrow_ ? Gp(host.r32()) : Gp(host); }

private:
    using Id = ops::Inst::Id;

    void binary(const Instruction& instruction, Id operation);
    void shift(const Instruction& instruction, Id operation);
    void compare(const Instruction& instruction, Id set_flag);
    void multiply_high(const Instruction& instruction, Id operation);
    void upper_immediate(const Instruction& instruction, Id operation);
    void multiply_add(const Instruction& instruction, Id operation);
    void carry(const Instruction& instruction, Id operation);
    void accumulator_low(const Instruction& instruction, Id operation);

    Gp sized(const ops::Gpq& host, const Instruction& instruction) const;
    void extend_word(const ops::Gpq& target, const Instruction& instruction);
    Mem accumulator(unsigned word) const;

    Assembler& a_;
    const Hart& hart_;
    RegisterCache& registers_;
    bool narrow_;
};

}  // namespace isovp::riscv::x86
