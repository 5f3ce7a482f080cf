// The host code of the instructions that only compute on registers.
//
// RISC-V has no carry flag and no double-width product, so multi-precision code spells both out. Three
// patterns are put together again: `mul` with `mulhu`, `add` with the `sltu` that finds its carry, and that
// with the `add` that takes it.
#pragma once

#include "platform/cpu/translator/register_cache.h"

namespace isovp::riscv::x86 {

class ArithmeticEmitter {
public:
    ArithmeticEmitter(Assembler& assembler, const Hart& hart, const Block& block, RegisterCache& registers)
        : a_(assembler),
          hart_(hart),
          block_(block),
          registers_(registers),
          narrow_(hart.profile.register_bits == 32) {}

    /// Returns false, with nothing written, for one that the interpreter must run. Needs one of the block's.
    bool emit(const Decoded& instruction);

    /// At the guest's width. A write to a host register's lower half clears the upper one.
    Gp sized(const ops::Gpq& host) const { return narrow_ ? Gp(host.r32()) : Gp(host); }

private:
    using Id = ops::Inst::Id;

    bool emit_fused(const Decoded* instruction);
    bool add_with_carries(const Decoded* add);
    bool carry_into_sum(const Decoded* test);
    bool whole_product(const Decoded* half);
    bool is_needed_after(const Decoded* instruction, unsigned guest) const;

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
    const Block& block_;
    RegisterCache& registers_;
    bool narrow_;

    const Decoded* carry_test_ = nullptr;  ///< an `sltu` whose result is in the carry flag already
    const Decoded* carry_sum_ = nullptr;   ///< an `add` that finds its operand `carry_register_` there
    unsigned carry_register_ = 0;
    const Decoded* other_half_ = nullptr;  ///< a `mul` or `mulhu` whose result is in rdx already
};

}  // namespace isovp::riscv::x86
