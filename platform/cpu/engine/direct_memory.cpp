#include "platform/cpu/engine/direct_memory.h"

#include <algorithm>

namespace isovp::cpu {
namespace {

/// A micro-operation names a piece in one byte. Accesses beyond these are slow, and right all the same.
constexpr std::size_t max_pieces = 64;

DirectMemory::Pieces without(const DirectMemory::Pieces& pieces, const AddressRange& hole) {
    DirectMemory::Pieces rest;
    for (const DirectMemory::Piece& piece : pieces) {
        rest.push_back(piece.within(0, hole.start));
        if (hole.last() != never) rest.push_back(piece.within(hole.last() + 1, never));
    }
    return rest;
}

bool are_equal(const DirectMemory::Piece& a, const DirectMemory::Piece& b) {
    return a.bytes == b.bytes && a.start == b.start && a.size == b.size && a.shadow == b.shadow;
}

DirectMemory::Cached first_cached(const std::vector<DirectMemory::Memory>& memories,
                                  const std::vector<Watchpoint>& watchpoints, WaitStates& wait_states) {
    for (const DirectMemory::Memory& memory : memories) {
        const DirectMemory::Piece& all = memory.readable;
        const auto watches = [&](const Watchpoint& one) {
            return one.reads && one.range.overlaps({"", all.start, all.size});
        };
        if (wait_states.longest_wait(all.start) != 0 &&
            std::none_of(watchpoints.begin(), watchpoints.end(), watches))
            return {all, wait_states.read_times(all.start)};
    }
    return {};
}

}  // namespace

DirectMemory::Piece DirectMemory::Piece::within(std::uint64_t first, std::uint64_t end) const {
    first = std::max(first, start);
    end = std::min(end, start + size);
    if (first >= end) return {};
    return {{at(first), first, end - first}, shadow != nullptr ? at(first, true) : nullptr};
}

bool DirectMemory::cut(const std::vector<Watchpoint>& watchpoints, WaitStates* wait_states) {
    const Cached cached =
        wait_states != nullptr ? first_cached(memories, watchpoints, *wait_states) : Cached();
    bool changed = !are_equal(cached, cached_) || cached.read_times != cached_.read_times;
    cached_ = cached;
    has_watched_bytes_ = !watchpoints.empty();
    for (const bool write : {false, true}) {
        Pieces now;
        for (const auto& [readable, writable] : memories) {
            const bool waits = wait_states != nullptr && wait_states->longest_wait(readable.start) != 0;
            if (!waits)
                now.push_back(write ? readable.within(writable.start, writable.start + writable.size)
                                    : readable);
        }
        for (const Watchpoint& watchpoint : watchpoints) {
            if (write ? watchpoint.writes : watchpoint.reads) now = without(now, watchpoint.range);
            now.erase(
                std::remove_if(now.begin(), now.end(), [](const Piece& piece) { return piece.size == 0; }),
                now.end());
        }
        now.resize(std::min(now.size(), max_pieces));
        Pieces& kept = write ? for_stores_ : for_loads_;
        changed = changed || !std::equal(now.begin(), now.end(), kept.begin(), kept.end(), are_equal);
        kept = std::move(now);
    }
    return changed;
}

const DirectMemory::Piece* DirectMemory::memory_of(std::uint64_t address, std::uint64_t size,
                                                   bool write) const {
    for (const auto& [readable, writable] : memories) {
        if (write ? Piece{writable}.holds(address, size) : readable.holds(address, size)) return &readable;
    }
    return nullptr;
}

}  // namespace isovp::cpu
