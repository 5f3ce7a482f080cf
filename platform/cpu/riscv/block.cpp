#include "platform/cpu/riscv/block.h"

namespace isovp::riscv {
namespace {

constexpr std::size_t max_cached_instructions = 1 << 19;

}  // namespace

Block* BlockCache::search(std::uint64_t pc) const {
    const auto found = by_start_.find(pc);
    return found == by_start_.end() ? nullptr : found->second;
}

Block& BlockCache::add(Block block) {
    instructions_ += block.code.size();
    Block& kept = blocks_.emplace_back(std::move(block));
    by_start_[kept.start] = &kept;
    return kept;
}

bool BlockCache::full() const { return instructions_ > max_cached_instructions; }

void BlockCache::clear() {
    CoreCounters all;
    count_into(all);
    forgotten_ = all;
    for (const Block& block : blocks_) recent_[block.start / 2 % recent_.size()] = nullptr;
    blocks_.clear();
    by_start_.clear();
    instructions_ = 0;
}

void BlockCache::drop_translations() {
    for (Block& block : blocks_) block.translation = nullptr;
}

void BlockCache::count_into(CoreCounters& counters) const {
    for (std::size_t i = 0; i < instruction_class_count; ++i) counters.by_class[i] += forgotten_.by_class[i];
    for (const Block& block : blocks_) {
        for (std::size_t i = 0; i < instruction_class_count; ++i)
            counters.by_class[i] += block.runs * block.by_class[i];
    }
}

}  // namespace isovp::riscv
