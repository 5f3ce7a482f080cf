// The part of ArithmeticEmitter that puts the patterns of multi-precision code together again. The register
// cache only moves, so it keeps the flags, and nothing but a product changes rdx.
#include <algorithm>

#include "platform/cpu/translator/arithmetic_emitter.h"

namespace isovp::riscv::x86 {
namespace {

constexpr std::ptrdiff_t furthest_partner = 12;

/// With two sources and a result. One that sets the stack pointer has a check before it.
bool is_full(const Instruction& instruction, std::string_view name) {
    return instruction.size != 0 && instruction.name() == name && instruction.rs1 != 0 &&
           instruction.rs2 != 0 && instruction.rd != sink && instruction.rd != stack_pointer;
}

bool reads(const Instruction& instruction, unsigned guest) {
    return instruction.rs1 == guest || instruction.rs2 == guest;
}

/// A sum is below one of its terms just if it has carried.
bool finds_carry_of(const Instruction& test, const Instruction& add) {
    return is_full(test, "sltu") && test.rs1 == add.rd && test.rs2 != add.rd && reads(add, test.rs2);
}

}  // namespace

bool ArithmeticEmitter::emit_fused(const Decoded* instruction) {
    if (is_full(*instruction, "add")) return add_with_carries(instruction);
    if (is_full(*instruction, "sltu")) return carry_into_sum(instruction);
    return (is_full(*instruction, "mul") || is_full(*instruction, "mulhu")) && whole_product(instruction);
}

bool ArithmeticEmitter::add_with_carries(const Decoded* add) {
    const bool gives_carry = finds_carry_of(add[1], *add);
    if (add != carry_sum_ && !gives_carry) return false;
    if (gives_carry) carry_test_ = add + 1;
    if (add == carry_sum_) {
        const ops::Gpq term = registers_.read(add->rs1 == carry_register_ ? add->rs2 : add->rs1);
        const ops::Gpq target = registers_.write(add->rd);
        if (target != term) a_.mov(target, term);
        a_.adc(sized(target), 0);
        return true;
    }
    const ops::Gpq left = registers_.read(add->rs1);
    const ops::Gpq right = registers_.read(add->rs2);
    const ops::Gpq target = registers_.write(add->rd);
    if (target != left && target != right) a_.mov(target, left);
    a_.add(sized(target), sized(target == right ? left : right));
    return true;
}

bool ArithmeticEmitter::carry_into_sum(const Decoded* test) {
    if (test != carry_test_) {
        const Gp left = sized(registers_.read(test->rs1));
        a_.cmp(left, sized(registers_.read(test->rs2)));
    }
    const Decoded* next = test + 1;
    if (is_full(*next, "add") && reads(*next, test->rd) && next->rs1 != next->rs2) {
        carry_sum_ = next;
        carry_register_ = test->rd;
        if (next->rd == test->rd || !is_needed_after(next, test->rd)) return true;
    }
    const ops::Gpq target = registers_.write(test->rd);
    a_.mov(target.r32(), 0);
    a_.setb(target.r8());
    return true;
}

/// False only if the register is overwritten before anything could read it, or could leave the block.
bool ArithmeticEmitter::is_needed_after(const Decoded* instruction, unsigned guest) const {
    using K = InstructionClass;
    while (++instruction != block_.end()) {
        const K kind = instruction->kind;
        const bool computes = kind == K::integer || kind == K::multiply || kind == K::multiply_high;
        if (!computes || instruction->rd == sink || instruction->rd == stack_pointer ||
            reads(*instruction, guest))
            return true;
        if (instruction->rd == guest) return false;
    }
    return true;
}

bool ArithmeticEmitter::whole_product(const Decoded* half) {
    if (half == other_half_) {
        a_.mov(registers_.write(half->rd), ops::rdx);
        return true;
    }
    // The partner is the next instruction that multiplies, if the factors last until then.
    const bool low_first = half->name() == "mul";
    const Decoded* end = half + std::min(furthest_partner, block_.end() - half);
    const Decoded* partner = std::find_if(half + 1, end, [](const Decoded& later) {
        return later.kind != InstructionClass::integer && memory_accesses(later.kind) != 1;
    });
    if (partner == end || !is_full(*partner, low_first ? "mulhu" : "mul") ||
        std::minmax(partner->rs1, partner->rs2) != std::minmax(half->rs1, half->rs2) ||
        std::any_of(half, partner, [half](const Decoded& between) { return reads(*half, between.rd); }))
        return false;
    a_.mov(ops::rax, registers_.read(half->rs1));
    a_.mul(sized(registers_.read(half->rs2)));
    a_.mov(registers_.write(half->rd), low_first ? ops::rax : ops::rdx);
    if (!low_first) a_.mov(ops::rdx, ops::rax);
    other_half_ = partner;
    return true;
}

}  // namespace isovp::riscv::x86
