// What translated code keeps where. Between traces, all cells are in the RunState.
#pragma once

#include <asmjit/x86.h>

#include "platform/cpu/engine/run_state.h"

namespace isovp::cpu::x86 {

namespace ops = asmjit::x86;
using asmjit::Imm;
using asmjit::Label;
using asmjit::Operand;
using ops::Assembler;
using ops::CondCode;
using ops::Gp;
using ops::Gpq;
namespace Inst = ops::Inst;
using ops::Mem;

/// rax and rdx are free for each micro-operation's own use.
constexpr Gpq state_base = ops::r15;
constexpr Gpq memory_base = ops::r14;  ///< plus a guest's address gives the host's
/// The first few keep their values across a call.
constexpr std::array<Gpq, 11> cell_homes = {ops::rbx, ops::rbp, ops::r12, ops::r13, ops::rcx, ops::rsi,
                                            ops::rdi, ops::r8,  ops::r9,  ops::r10, ops::r11};
constexpr std::size_t homes_kept_by_calls = 4;

/// `state_base` points this far into the RunState, so that the first 32 cells are a one-byte offset away.
constexpr std::int32_t state_bias = 128;

inline Mem in_state(std::size_t offset, unsigned size = 8) {
    return ops::ptr(state_base, static_cast<std::int32_t>(offset) - state_bias, size);
}

inline Mem elapsed() { return in_state(offsetof(RunState, elapsed)); }

inline Mem place_of(Cell cell, unsigned size = 8) {
    return in_state(offsetof(RunState, cells) + cell * sizeof(std::uint64_t), size);
}

inline bool is_number(Cell cell) { return cell == cells::zero || cell == cells::constant; }

inline Gp sized(const Gp& reg, bool wide) { return wide ? Gp(reg.r64()) : Gp(reg.r32()); }

template <class T>
std::uintptr_t address_of(T* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

inline bool fits_32_bits(std::uint64_t value) {
    return static_cast<std::int64_t>(value) == static_cast<std::int32_t>(value);
}

}  // namespace isovp::cpu::x86
