// An in-order pipeline: an instruction waits for its operands, and for the multiplier. What is still pending
// at the end of a block is charged to that block.
#pragma once

#include <algorithm>

#include "platform/cpu/riscv/hart.h"
#include "platform/cpu/riscv/vector_timing.h"

namespace isovp::riscv {

class BlockTiming {
public:
    explicit BlockTiming(const CoreProfile& profile) : profile_(profile) {}

    /// Returns the cycle in which the instruction starts.
    Cycles issue(const Instruction& instruction) {
        const K kind = instruction.kind;
        if (is_vector(kind) && profile_.vector) return issue_vector(instruction, *profile_.vector);
        const CoreProfile::Cost& cost = profile_.cost(kind);
        const bool multiplies = kind == K::multiply || kind == K::multiply_high || kind == K::multiply_add;
        const Cycles start = std::max({next_, ready_[instruction.rs1], ready_[instruction.rs2],
                                       multiplies || kind == K::divide ? multiplier_free_ : 0,
                                       kind == K::carry ? accumulator_ready_ : 0});
        next_ = start + cost.issue;
        ready_[instruction.rd] = start + cost.latency;
        if (kind == K::multiply_add) accumulator_ready_ = start + cost.latency;
        if (multiplies)
            multiplier_free_ =
                start + (profile_.multiplier_interval != 0 ? profile_.multiplier_interval : cost.latency);
        return start;
    }

    /// The return stack predicts a return, and nothing predicts the other jumps whose target is not in the
    /// code.
    Cycles end(const Instruction& last) const {
        const std::string_view name = last.name();
        const bool unforeseen =
            (name == "jalr" && last.rs1 != return_address) || name == "mret" || name == "fence.i";
        return std::max({next_, accumulator_ready_, vector_.end(),
                         *std::max_element(ready_.begin(), ready_.begin() + sink)}) +
               (unforeseen ? profile_.misprediction : 0);
    }

    /// If it is not taken, and if it is.
    std::array<Cycles, 2> branch_cycles(const Instruction& branch) const {
        const bool backward = branch.immediate < 0;
        return {backward ? profile_.misprediction : 0,
                profile_.taken_branch + (backward ? 0 : profile_.misprediction)};
    }

private:
    using K = InstructionClass;

    Cycles issue_vector(const Instruction& instruction, const VectorConfig& unit) {
        const Cycles earliest = std::max({next_, ready_[instruction.rs1], ready_[instruction.rs2]});
        const VectorTiming::Slot slot = vector_.issue(instruction, earliest, profile_, unit);
        ready_[instruction.rd] = next_ = slot.next;
        return slot.start;
    }

    const CoreProfile& profile_;
    Cycles next_ = 0;
    Cycles multiplier_free_ = 0;
    Cycles accumulator_ready_ = 0;
    std::array<Cycles, sink + 1> ready_{};
    VectorTiming vector_;
};

}  // namespace isovp::riscv
