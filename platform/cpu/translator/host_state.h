// What translated code keeps where.
//
// Between blocks the guest's registers are in the hart, and rax holds the next block's address.
#pragma once

#include <asmjit/x86.h>

#include "platform/cpu/riscv/hart.h"

namespace isovp::riscv::x86 {

namespace ops = asmjit::x86;
using ops::Assembler;
using ops::Gp;
using ops::Mem;

/// rax, rcx and rdx are free for each instruction's own use.
constexpr ops::Gpq hart_base = ops::r15;
constexpr ops::Gpq memory_base = ops::r14;  ///< plus a guest's address gives the host's
constexpr ops::Gpq elapsed = ops::r13;
constexpr std::array<ops::Gpq, 9> guest_homes = {ops::rbx, ops::rbp, ops::rsi, ops::rdi, ops::r8,
                                                 ops::r9,  ops::r10, ops::r11, ops::r12};

/// On the host's stack.
inline Mem deadline() { return ops::qword_ptr(ops::rsp); }

/// `hart_base` points this far into the hart, so that most registers are a one-byte offset away.
constexpr std::ptrdiff_t hart_bias = 136;

template <class T>
Mem field(const Hart& hart, const T& member) {
    const std::ptrdiff_t offset =
        reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&hart);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a member may be a pointer
    return ops::ptr(hart_base, static_cast<std::int32_t>(offset - hart_bias), sizeof(T));
}

/// How blocks find each other.
struct Links {
    struct Entry {
        std::uint64_t pc = 1;
        const void* code = nullptr;
    };

    const void* leave = nullptr;      ///< returns null, with the pc from rax
    const void* hand_over = nullptr;  ///< returns the instruction in rax, with the block from rdx

    /// By target address of a jump: that block's code, or `leave`. The entries never move in memory, so
    /// generated code can refer to them.
    std::unordered_map<std::uint64_t, const void*> fixed;

    /// For a jump through a register.
    std::array<Entry, 4096> recent;

    const void*& code_for(std::uint64_t pc) { return fixed.try_emplace(pc, leave).first->second; }
    Entry& recent_for(std::uint64_t pc) { return recent[pc / 2 % recent.size()]; }
};

}  // namespace isovp::riscv::x86
