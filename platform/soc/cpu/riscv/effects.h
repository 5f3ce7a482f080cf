// What a RISC-V instruction does, in the terms that instruments know.
#pragma once

#include <vector>

#include "platform/soc/cpu/riscv/hart.h"

namespace isovp::riscv {

/// An instruction's effects follow from its word, except for an address and a few special cases. So they are
/// worked out once for each word, and kept in a direct-mapped cache.
class EffectsCache {
public:
    /// The hart must be in the state before the instruction. The result is valid until the next call.
    const Effects& of(const Instruction& instruction, const Hart& hart) {
        constexpr std::uint32_t golden_ratio = 0x9e3779b1;
        if (entries_.empty()) entries_.resize(std::size_t{1} << index_bits);
        Entry& entry = entries_[instruction.word * golden_ratio >> (32 - index_bits)];
        if (entry.word != instruction.word || !entry.reusable) fill(entry, instruction, hart);
        if (entry.effects.access) {
            const std::int32_t offset =
                instruction.kind == InstructionClass::atomic ? 0 : instruction.immediate;
            entry.effects.access->address = hart.narrow(hart.x[instruction.rs1] + offset);
        }
        return entry.effects;
    }

private:
    static constexpr unsigned index_bits = 13;

    struct Entry {
        std::uint32_t word = 0;
        bool reusable = false;  ///< false if the effects depend on the registers' values
        Effects effects;
    };

    static void fill(Entry& entry, const Instruction& instruction, const Hart& hart);

    std::vector<Entry> entries_;  ///< empty until an instrument asks
};

}  // namespace isovp::riscv
