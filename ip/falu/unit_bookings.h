// Which unit takes an operation, and when. The FALU, the scheduler and the listings of the ROM share these
// rules.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "ip/falu/adder_timing.h"
#include "ip/multiplier/timeline.h"

namespace isovp {

/// An operation goes to the adder that is free first.
class AdderBookings {
public:
    explicit AdderBookings(unsigned adders) : free_at_(adders) {}

    std::size_t next_adder() const { return next_; }
    Cycles peek(Cycles earliest) const { return std::max(earliest, free_at_[next_]); }

    Reservation book(Cycles earliest, UnitTiming timing) {
        const Cycles start = peek(earliest);
        free_at_[next_] = start + timing.interval;
        if (free_at_.size() > 1)
            next_ = std::min_element(free_at_.begin(), free_at_.end()) - free_at_.begin();
        return {start, start + timing.latency};
    }

    void add_to(TimingState& state) {
        const bool has_choice = free_at_.size() > 1;
        for (Cycles& free : free_at_) (has_choice ? state.times : state.bookings).push_back(&free);
        if (has_choice) state.turns.push_back(&next_);
    }

private:
    std::vector<Cycles> free_at_;
    std::uint64_t next_ = 0;
};

/// The multipliers are alike and start in order, so they take turns.
class MultiplierTurns {
public:
    explicit MultiplierTurns(std::size_t multipliers) : count_(multipliers) {}

    std::size_t next_multiplier() const { return next_; }

    std::size_t take() {
        const std::size_t taken = next_;
        if (++next_ == count_) next_ = 0;
        return taken;
    }

    void add_to(TimingState& state) {
        if (count_ > 1) state.turns.push_back(&next_);
    }

private:
    std::size_t count_;
    std::uint64_t next_ = 0;
};

/// The first cycle from `earliest` on in which an operation can start, if that multiplier has the next turn.
inline Cycles first_start_of(FieldOperation operation, Cycles earliest, const AdderBookings& adders,
                             const Timeline& multiplier, unsigned reduction) {
    if (!uses_multiplier(operation)) return adders.peek(earliest);
    if (needs_both_units(operation, reduction)) earliest = adders.peek(earliest);
    return multiplier.peek(earliest).start;
}

}  // namespace isovp
