// The vocabulary in which the instruction table says what an instruction does. `X` is the unsigned type of
// the registers.
#pragma once

#include <limits>
#include <type_traits>
#include <utility>

#include "platform/cpu/riscv/hart.h"
#include "platform/cpu/riscv/vector_execution.h"

namespace isovp::riscv {

template <class X>
class Execution {
public:
    using Signed = std::make_signed_t<X>;
    static constexpr unsigned xlen = 8 * sizeof(X);

    Execution(Hart& hart, const Decoded* instruction) : hart_(hart), instruction_(instruction) {}

    /// Whether the block goes on.
    bool continues() const { return continues_; }

    X pc() const { return static_cast<X>(instruction_->pc); }
    X rs1() const { return static_cast<X>(hart_.x[instruction_->rs1]); }
    X rs2() const { return static_cast<X>(hart_.x[instruction_->rs2]); }
    X imm() const { return static_cast<X>(static_cast<Signed>(instruction_->immediate)); }
    Signed signed1() const { return static_cast<Signed>(rs1()); }
    Signed signed2() const { return static_cast<Signed>(rs2()); }
    std::uint32_t word1() const { return static_cast<std::uint32_t>(rs1()); }
    std::uint32_t word2() const { return static_cast<std::uint32_t>(rs2()); }
    std::int32_t signed_word1() const { return static_cast<std::int32_t>(rs1()); }
    std::int32_t signed_word2() const { return static_cast<std::int32_t>(rs2()); }
    static unsigned shift(X amount) { return amount % xlen; }

    template <class T>
    void set(T value) {
        hart_.x[instruction_->rd] = static_cast<X>(value);  // NOLINT(bugprone-signed-char-misuse): lb
    }

    /// Sign-extends from 32 bits.
    template <class T>
    void set_word(T value) {
        set(static_cast<std::int32_t>(value));
    }

    template <class A, class B>
    void set_high_product(A a, B b) {
        set(static_cast<Wide>(a) * static_cast<Wide>(b) >> xlen);
    }

    /// With RISC-V's results for a zero divisor and for overflow.
    template <class T>
    void set_quotient(T a, T b) {
        const bool negates = std::is_signed_v<T> && b == static_cast<T>(-1);
        end_division(a, b, b == 0 ? static_cast<T>(-1) : negates ? negated(a) : a / b);
    }

    template <class T>
    void set_remainder(T a, T b) {
        end_division<T>(a, b, b == 0 ? a : std::is_signed_v<T> && b == static_cast<T>(-1) ? 0 : a % b);
    }

    /// `slti zero, ...` is a hint, by which firmware talks to the simulator.
    void set_or_hint(bool value) {
        if (instruction_->rd != sink) return set(value);
        continues_ = hart_.hint(instruction_);
    }

    void branch(bool taken) {
        hart_.elapsed += hart_.block->branch_cycles[taken ? 1 : 0];
        go_to(pc() + (taken ? imm() : instruction_->size));
    }

    void jump() {
        if (imm() == 0) hart_.spin(instruction_);
        set(pc() + instruction_->size);
        go_to(pc() + imm());
    }

    void jump_to_register() {
        go_to((rs1() + imm()) & ~X{1});
        set(pc() + instruction_->size);
    }

    template <class T>
    void load() {
        T value = 0;
        const X address = rs1() + imm();
        if (hart_.load_directly(address, value)) return set(value);
        if (read(address, value, Cause::load_fault)) end_access(value);
    }

    template <class T>
    void store() {
        const X address = rs1() + imm();
        if (hart_.store_directly(address, static_cast<T>(rs2()))) return;
        if (write(address, static_cast<T>(rs2()))) continues_ = hart_.may_continue(instruction_);
    }

    // For the atomics, T is signed.
    template <class T>
    void load_reserved() {
        T value = 0;
        if (!aligned<T>(Cause::misaligned_load) || !read(rs1(), value, Cause::load_fault)) return;
        hart_.reservation = rs1();
        end_access(value);
    }

    template <class T>
    void store_conditional() {
        if (!aligned<T>(Cause::misaligned_store)) return;
        const bool reserved = std::exchange(hart_.reservation, std::nullopt) == rs1();
        if (!reserved || write(rs1(), static_cast<T>(rs2()))) end_access(!reserved);
    }

    /// `combine` gets the value in memory and rs2, as T. Bit 12 of the word tells the width.
    template <bool is_signed = false, class Combine>
    void atomic(Combine combine) {
        if ((instruction_->word >> 12 & 1) == 0) {
            modify<std::conditional_t<is_signed, std::int32_t, std::uint32_t>>(combine);
        } else if (xlen == 64) {
            modify<std::conditional_t<is_signed, std::int64_t, std::uint64_t>>(combine);
        } else {
            illegal();
        }
    }

    X csr_immediate() const { return instruction_->rs1; }
    void csr_write(X value) { continues_ = hart_.access_csr(instruction_, 0, value, true); }
    void csr_set(X bits) { continues_ = hart_.access_csr(instruction_, ~X{0}, bits, instruction_->rs1 != 0); }
    void csr_clear(X bits) { continues_ = hart_.access_csr(instruction_, ~bits, 0, instruction_->rs1 != 0); }

    void trap(Cause cause, X value) { continues_ = hart_.trap(instruction_, cause, value); }
    void illegal() { trap(Cause::illegal_instruction, instruction_->word); }
    void breakpoint() { continues_ = hart_.breakpoint(instruction_); }
    void command() { continues_ = hart_.command(instruction_); }

    void return_from_trap() {
        go_to(static_cast<X>(hart_.csrs.leave()));
        hart_.recheck_interrupts();
    }

    void wait_for_interrupt() { hart_.asleep = true; }
    void refetch() { hart_.stale_code = true; }

    VectorExecution vector() { return {hart_, instruction_, continues_}; }

    X accumulator_low() const { return static_cast<X>(hart_.accumulator[0]); }

    void accumulate_product(X a, X b) {
        const Wide product = Wide{a} * b;
        accumulate({static_cast<X>(product), static_cast<X>(product >> xlen), 0});
    }

    void accumulate(X a) { accumulate({a, 0, 0}); }

    void deduct(X a) {
        const X borrow = a == 0 ? 0 : ~X{0};
        accumulate({negated(a), borrow, borrow});
    }

    /// rd gets the accumulator's low word, and the rest moves down with its sign.
    void shift_out() {
        auto& words = hart_.accumulator;
        set(words[0]);
        words = {words[1], words[2], static_cast<X>(static_cast<Signed>(words[2]) >> (xlen - 1))};
    }

private:
    using Wide = __uint128_t;

    template <class T>
    static T negated(T value) {
        return static_cast<T>(0 - static_cast<std::make_unsigned_t<T>>(value));
    }

    template <class T>
    static std::make_unsigned_t<T> magnitude(T value) {
        return static_cast<std::make_signed_t<T>>(value) < 0 && std::is_signed_v<T> ? negated(value) : value;
    }

    template <class T>
    void end_division(T a, T b, T result) {
        set(static_cast<std::make_signed_t<T>>(result));
        hart_.elapsed += hart_.profile.division_cycles(magnitude(a), magnitude(b));
        continues_ = hart_.may_continue(instruction_);
    }

    void accumulate(const std::array<X, 3>& addend) {
        Wide sum = 0;
        for (std::size_t i = 0; i < addend.size(); ++i) {
            sum = (sum >> xlen) + hart_.accumulator[i] + addend[i];
            hart_.accumulator[i] = static_cast<X>(sum);
        }
    }

    void go_to(X target) {
        hart_.pc = target;
        continues_ = false;
    }

    template <class T>
    bool read(X address, T& value, Cause cause) {
        return continues_ = hart_.load(instruction_, address, value, cause);
    }

    template <class T>
    bool write(X address, T value) {
        return continues_ = hart_.store(instruction_, address, value);
    }

    template <class T>
    void end_access(T result) {
        set(result);
        continues_ = hart_.may_continue(instruction_);
    }

    template <class T>
    bool aligned(Cause cause) {
        if (rs1() % sizeof(T) != 0) trap(cause, rs1());
        return continues_;
    }

    template <class T, class Combine>
    void modify(Combine combine) {
        T old = 0;
        if (!aligned<T>(Cause::misaligned_store) || !read(rs1(), old, Cause::store_fault)) return;
        if (write<T>(rs1(), combine(old, static_cast<T>(rs2()))))
            end_access(static_cast<std::make_signed_t<T>>(old));
    }

    Hart& hart_;
    const Decoded* instruction_;
    bool continues_ = true;
};

}  // namespace isovp::riscv
