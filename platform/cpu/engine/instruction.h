// An instruction and what it does, in terms that hold for every architecture. Debugger, profiler and leak
// check know instructions only in this form.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "platform/cpu/engine/core_profile.h"

namespace isovp {

struct Instruction {
    std::uint64_t pc = 0;
    std::uint32_t word = 0;  ///< as in memory
    std::uint8_t size = 0;
    InstructionClass kind = InstructionClass::integer;
};

/// A register's number in the architecture's table. Flags and other hidden state have numbers too.
using RegisterNumber = std::uint16_t;

/// It stands for a missing operand, and for a register that always reads as 0. All others are below it.
constexpr RegisterNumber no_register = 8191;

enum class Transfer : std::uint8_t {
    none,
    branch,
    call,
    jump,           ///< to a fixed address; it may be a tail call
    indirect_jump,  ///< it may be a return, or a tail call
    return_from_trap,
};

/// What an instruction is about to do.
struct Effects {
    struct Access {
        std::uint64_t address;
        unsigned size;
        bool reads;
        bool writes;
    };

    /// The marks of <isovp.h>.
    struct Mark {
        enum class Kind : std::uint8_t { secret, public_memory, public_register } kind;
        std::uint64_t address = 0;
        std::uint64_t size = 0;
    };

    RegisterNumber result = no_register;  ///< the general register that it writes
    bool breaks = false;                  ///< it is a breakpoint instruction, and no call of the host
    Transfer transfer = Transfer::none;
    std::optional<Access> access;
    std::optional<Mark> mark;
};

/// An exception or an interrupt.
struct TrapEvent {
    enum class Kind { interrupt, illegal_instruction, breakpoint, misaligned_access, access_fault, other };

    Kind kind;
    std::uint64_t pc;
    unsigned code;  ///< the architecture's own, in 8 bits
    std::string_view description;
    std::uint64_t value;          ///< for a fault of an access, its address
    std::string_view value_name;  ///< the register that holds it
};

}  // namespace isovp
