// A decoded RISC-V instruction.
#pragma once

#include <string_view>

#include "platform/cpu/engine/instruction.h"
#include "platform/cpu/riscv/encoding.h"

namespace isovp::riscv {

struct Instruction : isovp::Instruction {
    std::uint16_t cycles_before = 0;  ///< since the start of its block
    std::int32_t immediate = 0;
    std::uint8_t row = 0;  ///< of the instruction table
    std::uint8_t rd = 0;   ///< `sink` in place of x0, and where there is none
    std::uint8_t rs1 = 0;
    std::uint8_t rs2 = 0;

    std::string_view name() const;
    Format format() const;

    /// Of a load, a store or an atomic.
    unsigned access_bytes() const;
};

constexpr std::uint8_t sink = 32;

}  // namespace isovp::riscv
