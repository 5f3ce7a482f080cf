// Host code for the micro-operations that only compute.
//
// While the host's flags hold something that is needed, such as the carry of a long sum, it prefers the
// instructions that leave them alone.
#pragma once

#include "platform/cpu/translator/register_cache.h"

namespace isovp::cpu::x86 {

class ArithmeticEmitter {
public:
    ArithmeticEmitter(Assembler& assembler, RegisterCache& registers)
        : a_(assembler), registers_(registers) {}

    void emit(const Step& step);
    /// For a result of any other micro-operation.
    void note_write(Cell cell);

    /// The condition code that holds if that operand of the present step is 1.
    CondCode test(Cell truth);

private:
    /// RISC-V finds the carry of a sum by comparing it with one of its terms.
    struct Sum {
        Cell result = cells::discard;
        std::array<Cell, 2> terms{};
        bool wide = false;
        unsigned flag_changes = 0;
    };

    void move();
    void add();
    void with_carry();
    void binary(Inst::Id id, bool commutes);
    void multiply();
    void multiply_high();
    void shift();
    void rotate();
    void unary();
    void compare(const Sum& sum);
    void holds();
    void select();
    void commute();
    void set_flags(bool subtracts);
    void start_from(const Gp& target, const Operand& value);
    bool needs_result() const { return step_->result.needed_until != 0; }
    bool needs_flags() const;

    Assembler& a_;
    RegisterCache& registers_;
    const Step* step_ = nullptr;
    MicroOp op_;
    Sum last_sum_;
};

}  // namespace isovp::cpu::x86
