// Code runs in blocks: decoded instructions up to the first that can jump. A block's cycles are summed when
// it is decoded, and added when it ends. Each instruction knows the cycles before it, so the time is exact at
// a device access, a trap or an interrupt too. Both engines run the same blocks, and so count the same.
#pragma once

#include <deque>
#include <unordered_map>

#include "platform/cpu/engine/core.h"
#include "platform/cpu/riscv/instruction.h"
#include "platform/cpu/riscv/trap.h"

namespace isovp::riscv {

struct Hart;

struct Decoded : Instruction {
    /// Runs this instruction, and then the rest of its block.
    void (*handler)(Hart&, const Decoded*);
};

static_assert(sizeof(Decoded) == 32, "the interpreter steps through these");

struct Block {
    std::uint64_t start = 0;
    Cycles cycles = 0;
    std::uint64_t runs = 0;  ///< to its end
    const void* translation = nullptr;
    /// The further cycles if its last instruction is a branch: when it is not taken, and when it is.
    std::array<Cycles, 2> branch_cycles{};
    std::vector<Decoded> code;  ///< the last only goes on to the next block
    std::array<std::uint16_t, instruction_class_count> by_class{};

    const Decoded* end() const { return &code.back(); }
};

/// A block is decoded once, and kept until `fence.i` says that code has changed.
class BlockCache {
public:
    Block* find(std::uint64_t pc) {
        Block*& recent = recent_[pc / 2 % recent_.size()];
        if (recent == nullptr || recent->start != pc) recent = search(pc);
        return recent;
    }

    Block* search(std::uint64_t pc) const;
    Block& add(Block block);

    /// It is bounded, for firmware that jumps about wildly.
    bool full() const;
    void clear();
    void drop_translations();

    /// Adds the instructions of all whole runs of a block, past or present.
    void count_into(CoreCounters& counters) const;

private:
    std::array<Block*, 4096> recent_{};
    std::deque<Block> blocks_;
    std::unordered_map<std::uint64_t, Block*> by_start_;
    std::size_t instructions_ = 0;
    CoreCounters forgotten_;
};

}  // namespace isovp::riscv
