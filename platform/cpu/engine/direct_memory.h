// The memories that a core reaches by pointer, and the pieces of them in which an access needs no attention.
#pragma once

#include "platform/cpu/engine/core.h"
#include "platform/cpu/engine/wait_states.h"

namespace isovp::cpu {

class DirectMemory {
public:
    struct Piece : DirectRange {
        unsigned char* shadow = nullptr;  ///< an Instrumentation's

        bool holds(std::uint64_t address, std::uint64_t length) const {
            return address - start < size && length <= size - (address - start);
        }
        unsigned char* at(std::uint64_t address, bool in_shadow = false) const {
            return (in_shadow ? shadow : bytes) + (address - start);
        }
        /// The part of it within these addresses.
        Piece within(std::uint64_t first, std::uint64_t end) const;
    };
    using Pieces = std::vector<Piece>;

    struct Memory {
        Piece readable;
        DirectRange writable;  ///< a part of that
    };

    /// A memory with wait states, and its `WaitStates::read_times`.
    struct Cached : Piece {
        Cycles* read_times = nullptr;
    };

    /// Main memory is the first. `cut` must follow a change.
    std::vector<Memory> memories;

    /// Works out the pieces: all but what is watched, or has wait states. Returns whether they have changed.
    bool cut(const std::vector<Watchpoint>& watchpoints, WaitStates* wait_states);

    const Pieces& pieces(bool write) const { return write ? for_stores_ : for_loads_; }
    /// The first such memory whose reads nothing watches, or null.
    const Cached* cached() const { return cached_.read_times != nullptr ? &cached_ : nullptr; }
    bool has_watched_bytes() const { return has_watched_bytes_; }

    // Both give null if none holds all those bytes.
    const Piece* piece_of(std::uint64_t address, std::uint64_t size, bool write) const {
        for (const Piece& piece : pieces(write)) {
            if (piece.holds(address, size)) return &piece;
        }
        return nullptr;
    }
    const Piece* memory_of(std::uint64_t address, std::uint64_t size, bool write) const;

private:
    Pieces for_loads_;
    Pieces for_stores_;
    Cached cached_;
    bool has_watched_bytes_ = false;
};

}  // namespace isovp::cpu
