// What the platform must know of an instruction set, as a table. A debugger and an unwinder work from it
// alone.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/cpu/engine/core.h"
#include "platform/firmware/on_demand/variant.h"

namespace isovp {

/// The `gdb_type` of a register that GDB shows as an array of 64-bit lanes.
constexpr std::string_view gdb_lanes_type = "lanes";

struct RegisterInfo {
    enum class Role { none, pc, return_address, stack_pointer, frame_pointer };

    std::string name;
    RegisterNumber number;     ///< GDB's too
    std::string_view feature;  ///< its group in GDB's description of the target
    bool general = false;      ///< GDB reads these all at once
    Role role = Role::none;
    std::optional<unsigned> dwarf_number = std::nullopt;
    /// 0 for the architecture's width. A wider register takes a number for each part of that width.
    unsigned bits = 0;
    std::string_view gdb_type = {};  ///< if it is no integer of at most 64 bits
    bool polls_interrupts = false;   ///< to read it, the core asks the devices for their lines
};

struct Architecture {
    std::string name;  ///< for messages
    std::string gdb_name;
    unsigned elf_machine;
    unsigned register_bits;
    Toolchain toolchain;
    std::string compiler_options;  ///< that select the instructions which the core has
    std::string privilege_modes;   ///< that the core has, for messages

    /// A core may lack some of those that are not general.
    std::vector<RegisterInfo> registers;
    /// In the order of their priority, as traces name them.
    std::vector<std::string> interrupt_names;

    /// On a host with no translator, every engine is the interpreter.
    std::unique_ptr<Core> (*make_core)(const CoreProfile& profile, Engine engine, Environment& environment,
                                       std::uint64_t entry);

    /// Both need a register that the table has.
    const RegisterInfo& register_of(RegisterInfo::Role role) const {
        return *std::find_if(registers.begin(), registers.end(),
                             [&](const RegisterInfo& info) { return info.role == role; });
    }
    const RegisterInfo& register_of(RegisterNumber number) const {
        return *std::find_if(registers.begin(), registers.end(),
                             [&](const RegisterInfo& info) { return info.number == number; });
    }
};

}  // namespace isovp
