#include "platform/cpu/translator/arithmetic_emitter.h"

#include <algorithm>

namespace isovp::cpu::x86 {
namespace {

/// After the host's a - b, in the order of Condition.
constexpr std::array<CondCode, 14> codes_after_subtraction = {
    CondCode::kE,  CondCode::kNE, CondCode::kAE, CondCode::kB,  CondCode::kS, CondCode::kNS, CondCode::kO,
    CondCode::kNO, CondCode::kA,  CondCode::kBE, CondCode::kGE, CondCode::kL, CondCode::kG,  CondCode::kLE};

/// For N, Z, C and V. Arm's carry after a difference is the opposite of the host's.
constexpr std::array<CondCode, 4> codes_of_flags(bool subtracts) {
    return {CondCode::kS, CondCode::kE, subtracts ? CondCode::kAE : CondCode::kB, CondCode::kO};
}

bool is_register(const Operand& operand, const Gp& reg) {
    return operand.isReg() && operand.id() == reg.id();
}

}  // namespace

void ArithmeticEmitter::emit(const Step& step) {
    using Kind = MicroOp::Kind;
    step_ = &step;
    op_ = *step.op;
    const Sum before = last_sum_;
    note_write(op_.result);
    if (!needs_result() && !needs_flags()) return;
    switch (op_.kind) {
        case Kind::move: return move();
        case Kind::add: return add();
        case Kind::add_with_carry:
        case Kind::subtract_with_carry: return with_carry();
        case Kind::subtract: return binary(Inst::kIdSub, false);
        case Kind::multiply: return multiply();
        case Kind::multiply_high: return multiply_high();
        case Kind::bit_and: return binary(Inst::kIdAnd, true);
        case Kind::bit_or: return binary(Inst::kIdOr, true);
        case Kind::bit_xor: return binary(Inst::kIdXor, true);
        case Kind::shift_left:
        case Kind::shift_right: return shift();
        case Kind::rotate_right: return rotate();
        case Kind::compare: return compare(before);
        case Kind::holds: return holds();
        case Kind::select: return select();
        default: return unary();
    }
}

void ArithmeticEmitter::note_write(Cell cell) {
    if (cell == last_sum_.result || cell == last_sum_.terms[0] || cell == last_sum_.terms[1]) last_sum_ = {};
}

bool ArithmeticEmitter::needs_flags() const {
    const auto& until = step_->flag_needed_until;
    return std::any_of(until.begin(), until.end(), [](Position last) { return last != 0; });
}

void ArithmeticEmitter::set_flags(bool subtracts) {
    const std::array<CondCode, 4> codes = codes_of_flags(subtracts);
    for (unsigned i = 0; i < codes.size(); ++i) {
        if ((op_.flags >> i & 1) != 0)
            registers_.put_in_flags(cells::negative + i, codes[i], {nowhere, step_->flag_needed_until[i]});
    }
}

void ArithmeticEmitter::start_from(const Gp& target, const Operand& value) {
    if (!is_register(value, target)) a_.emit(Inst::kIdMov, target, value);
}

/// The host overwrites its first operand, and takes an immediate only as its second.
void ArithmeticEmitter::commute() {
    if (is_number(op_.a) || (!registers_.is_expendable(op_.a) && registers_.is_expendable(op_.b)))
        std::swap(op_.a, op_.b);
}

CondCode ArithmeticEmitter::test(Cell truth) {
    if (const std::optional<CondCode> code = registers_.code_of(truth)) return *code;
    registers_.give_up_flags(/*for_this_step=*/true);
    a_.emit(Inst::kIdCmp, registers_.source(truth, false), Imm(0));
    return CondCode::kNE;
}

void ArithmeticEmitter::move() {
    if (const std::optional<CondCode> code = registers_.code_of(op_.a))
        return registers_.put_in_flags(op_.result, *code, step_->result);
    if (is_number(op_.a)) return registers_.copy_to(registers_.target(), op_.a, op_.wide);
    const Operand value = registers_.source(op_.a, op_.wide);
    const Gp target = sized(registers_.target({op_.a}), op_.wide);
    if (!op_.wide || !is_register(value, target)) a_.emit(Inst::kIdMov, target, value);
}

void ArithmeticEmitter::add() {
    if (step_->scale != 0) {
        const Gp base = registers_.read(op_.a, ops::rax);
        const Gp index = registers_.read(op_.b);
        a_.lea(sized(registers_.target({op_.a, op_.b}), op_.wide), ops::ptr(base, index, step_->scale));
        return;
    }
    if (is_number(op_.a) || (registers_.code_of(op_.a) == CondCode::kB && !is_number(op_.b)))
        std::swap(op_.a, op_.b);
    const bool adds_carry = registers_.code_of(op_.b) == CondCode::kB && op_.a != op_.b;
    if (!adds_carry && !needs_flags() && !is_number(op_.a) &&
        (registers_.flags_are_needed() || is_number(op_.b))) {
        const Gp left = registers_.read(op_.a);
        const Operand right =
            is_number(op_.b) ? registers_.source_or_immediate(op_.b, op_.wide) : registers_.read(op_.b);
        const Mem sum = right.isImm() ? ops::ptr(left, right.as<Imm>().valueAs<std::int32_t>())
                                      : ops::ptr(left, right.as<Gp>().r64());
        a_.lea(sized(registers_.target({op_.a, op_.b}), op_.wide), sum);
        return;
    }
    if (adds_carry) {
        const Operand left = registers_.source_or_immediate(op_.a, op_.wide);
        registers_.give_up_flags();
        const Gp target = sized(registers_.target({op_.a}), op_.wide);
        start_from(target, left);
        a_.adc(target, 0);
        set_flags(false);
    } else {
        binary(Inst::kIdAdd, true);
    }
    last_sum_ = {op_.result, {op_.a, op_.b}, op_.wide, registers_.state.flag_changes};
}

void ArithmeticEmitter::with_carry() {
    const bool subtracts = op_.kind == MicroOp::Kind::subtract_with_carry;
    if (!subtracts) commute();
    const Operand left = registers_.source_or_immediate(op_.a, op_.wide);
    const Operand right = registers_.source_or_immediate(op_.b, op_.wide);
    const std::optional<CondCode> code = registers_.code_of(op_.c);
    bool has_opposite = code == CondCode::kAE;
    if (code != CondCode::kB && code != CondCode::kAE) {
        const Gp carry = registers_.read(op_.c, ops::rax);
        registers_.give_up_flags();
        a_.cmp(carry.r32(), 1);
        has_opposite = true;
    } else {
        registers_.give_up_flags();
    }
    if (has_opposite != subtracts) a_.cmc();
    const Gp target = sized(registers_.target({op_.a}), op_.wide);
    start_from(target, left);
    a_.emit(subtracts ? Inst::kIdSbb : Inst::kIdAdc, target, right);
    set_flags(subtracts);
}

void ArithmeticEmitter::binary(Inst::Id id, bool commutes) {
    if (commutes) commute();
    if (id == Inst::kIdXor && op_.b == cells::constant && (op_.constant & op_.mask()) == op_.mask() &&
        op_.flags == 0)
        return unary();
    const bool only_tests = !needs_result() && (id == Inst::kIdSub || id == Inst::kIdAnd);
    const Operand left = only_tests ? sized(registers_.read(op_.a, ops::rax), op_.wide)
                                    : registers_.source_or_immediate(op_.a, op_.wide);
    const Operand right = registers_.source_or_immediate(op_.b, op_.wide);
    registers_.give_up_flags();
    if (only_tests) {
        if (id == Inst::kIdSub) a_.emit(Inst::kIdCmp, left, right);
        if (id == Inst::kIdAnd)
            right.isMem() ? a_.emit(Inst::kIdTest, right, left) : a_.emit(Inst::kIdTest, left, right);
    } else {
        const Gp target = sized(registers_.target({op_.a}), op_.wide);
        start_from(target, left);
        a_.emit(id, target, right);
    }
    set_flags(id == Inst::kIdSub);
}

void ArithmeticEmitter::multiply() {
    if (registers_.flags_are_needed()) return multiply_high();
    commute();
    const Operand left = registers_.source(op_.a, op_.wide);
    const Operand right = registers_.source_or_immediate(op_.b, op_.wide);
    registers_.give_up_flags();
    const Gp target = sized(registers_.target({op_.a}), op_.wide);
    if (right.isImm()) {
        a_.emit(Inst::kIdImul, target, left, right);
        return;
    }
    start_from(target, left);
    a_.emit(Inst::kIdImul, target, right);
}

/// It also gives a low half without changing the flags.
void ArithmeticEmitter::multiply_high() {
    if (is_number(op_.b)) std::swap(op_.a, op_.b);
    const Operand right = registers_.source(op_.b, op_.wide);
    start_from(sized(ops::rdx, op_.wide), registers_.source(op_.a, op_.wide));
    if (op_.is_signed) {
        registers_.give_up_flags();
        a_.mov(ops::rax, ops::rdx);
        a_.emit(Inst::kIdImul, right);
        a_.mov(registers_.target({op_.a, op_.b}), ops::rdx);
        return;
    }
    const Gp target = sized(registers_.target({op_.a, op_.b}), op_.wide);
    const Gp high = op_.kind == MicroOp::Kind::multiply_high ? target : sized(ops::rdx, op_.wide);
    a_.emit(Inst::kIdMulx, high, target, right, sized(ops::rdx, op_.wide));
}

void ArithmeticEmitter::shift() {
    const bool left = op_.kind == MicroOp::Kind::shift_left;
    if (op_.b == cells::constant && !registers_.flags_are_needed()) {
        const Operand value = registers_.source(op_.a, op_.wide);
        registers_.give_up_flags();
        const Gp target = sized(registers_.target({op_.a}), op_.wide);
        start_from(target, value);
        a_.emit(left            ? Inst::kIdShl
                : op_.is_signed ? Inst::kIdSar
                                : Inst::kIdShr,
                target, Imm(op_.constant % (op_.wide ? 64 : 32)));
        return;
    }
    const Gp amount = sized(registers_.read(op_.b, ops::rax), op_.wide);
    const Operand value = registers_.source(op_.a, op_.wide);
    a_.emit(left            ? Inst::kIdShlx
            : op_.is_signed ? Inst::kIdSarx
                            : Inst::kIdShrx,
            sized(registers_.target({op_.a, op_.b}), op_.wide), value, amount);
}

void ArithmeticEmitter::rotate() {
    if (op_.b == cells::constant) {
        const Operand value = registers_.source(op_.a, op_.wide);
        a_.emit(Inst::kIdRorx, sized(registers_.target({op_.a}), op_.wide), value,
                Imm(op_.constant % (op_.wide ? 64 : 32)));
        return;
    }
    // The host takes the amount from cl, whose cell waits in rdx meanwhile.
    const Gp amount = registers_.read(op_.b);
    start_from(sized(ops::rax, op_.wide), sized(registers_.read(op_.a, ops::rax), op_.wide));
    registers_.give_up_flags();
    a_.mov(ops::rdx, amount);
    a_.xchg(ops::rcx, ops::rdx);
    a_.ror(sized(ops::rax, op_.wide), ops::cl);
    a_.mov(ops::rcx, ops::rdx);
    start_from(registers_.target({op_.a, op_.b}), ops::rax);
}

void ArithmeticEmitter::unary() {
    using Kind = MicroOp::Kind;
    const Gp value = registers_.read(op_.a);
    if (op_.kind == Kind::count_leading_zeros) registers_.give_up_flags();
    const Gp target = sized(registers_.target({op_.a}), op_.wide);
    if (op_.kind == Kind::count_leading_zeros) {
        a_.lzcnt(target, sized(value, op_.wide));
    } else if (op_.kind == Kind::sign_extend) {
        op_.size == 4 ? a_.movsxd(target, value.r32())
                      : a_.movsx(target, op_.size == 1 ? Gp(value.r8()) : Gp(value.r16()));
    } else {
        start_from(target, sized(value, op_.wide));
        op_.kind == Kind::reverse_bytes ? a_.bswap(target) : a_.not_(target);
    }
}

void ArithmeticEmitter::compare(const Sum& sum) {
    const bool finds_carry = op_.condition == Condition::unsigned_less &&
                             sum.flag_changes == registers_.state.flag_changes && op_.a == sum.result &&
                             op_.b != sum.result && op_.wide == sum.wide && !is_number(op_.b) &&
                             (op_.b == sum.terms[0] || op_.b == sum.terms[1]);
    if (!finds_carry) {
        const Gp left = sized(registers_.read(op_.a, ops::rax), op_.wide);
        const Operand right = registers_.source_or_immediate(op_.b, op_.wide);
        registers_.give_up_flags();
        a_.emit(Inst::kIdCmp, left, right);
    }
    registers_.put_in_flags(op_.result, codes_after_subtraction[static_cast<unsigned>(op_.condition)],
                            step_->result);
}

void ArithmeticEmitter::holds() {
    const auto number = static_cast<unsigned>(op_.condition);
    const unsigned read = flags_of(op_.condition);
    bool are_the_hosts = true;
    for (unsigned i = 0; i < 4; ++i)
        are_the_hosts = are_the_hosts && ((read >> i & 1) == 0 || registers_.code_of(cells::negative + i) ==
                                                                      codes_of_flags(/*subtracts=*/true)[i]);
    const auto first = static_cast<Cell>(cells::negative + __builtin_ctz(read));
    const bool reads_one = (read & (read - 1)) == 0;
    CondCode code = codes_after_subtraction[number & ~1U];
    if (reads_one && registers_.code_of(first)) {
        code = registers_.code_of(first).value_or(code);
    } else if (!are_the_hosts) {
        registers_.give_up_flags(/*for_this_step=*/true);
        for (Cell flag = cells::negative; flag <= cells::overflow; ++flag) registers_.write_back(flag);
        a_.movzx(ops::eax, place_of(first, 1));
        if (reads_one) a_.test(ops::al, ops::al);
        if (read == (flag_c | flag_z)) a_.cmp(ops::al, place_of(cells::carry, 1));
        if ((read & flag_v) != 0 && !reads_one) a_.xor_(ops::al, place_of(cells::overflow, 1));
        if (read == (flag_n | flag_v | flag_z)) a_.or_(ops::al, place_of(cells::zero_flag, 1));
        code = reads_one ? CondCode::kNE : read == (flag_c | flag_z) ? CondCode::kB : CondCode::kE;
    }
    registers_.put_in_flags(op_.result, number % 2 == 0 ? code : ops::negateCond(code), step_->result);
}

void ArithmeticEmitter::select() {
    CondCode code = test(op_.c);
    if (is_number(op_.a) ||
        (!is_number(op_.b) && !registers_.is_expendable(op_.b) && registers_.is_expendable(op_.a))) {
        std::swap(op_.a, op_.b);
        code = ops::negateCond(code);
    }
    const Operand chosen = registers_.source(op_.a, op_.wide);
    const Operand otherwise = is_number(op_.b)
                                  ? Operand(Imm(op_.b == cells::zero ? 0 : op_.constant & op_.mask()))
                                  : registers_.source(op_.b, op_.wide);
    const Gp target = sized(registers_.target({op_.b}), op_.wide);
    start_from(target, otherwise);
    a_.emit(Inst::cmovccFromCond(code), target, chosen);
}

}  // namespace isovp::cpu::x86
