// The hint instructions by which <isovp.h> marks secrets.
#pragma once

#include <fmt/format.h>

#include <string>

#include "platform/cpu/core.h"

namespace isovp {

enum class Mark { none, secret, public_memory, public_register };

/// For memory, rs1 holds the address and rs2 the size.
inline Mark mark_of(const Instruction& instruction) {
    if (instruction.rd != sink || instruction.kind != InstructionClass::integer) return Mark::none;
    const std::string_view name = instruction.name();
    return name == "slt"     ? Mark::secret
           : name == "sltu"  ? Mark::public_memory
           : name == "sltiu" ? Mark::public_register
                             : Mark::none;
}

/// Why a mark cannot be followed.
inline std::string stray_mark(std::uint64_t address, std::uint64_t size) {
    return fmt::format(
        "ISOVP_SECRET marks {} bytes at {:#x}, which do not all lie in main memory or in slots; check its "
        "arguments",
        size, address);
}

}  // namespace isovp
