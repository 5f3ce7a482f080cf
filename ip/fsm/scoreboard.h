// Follows the issue rules for the running controller: it knows when each slot can be read, and counts what
// each micro-operation had to wait for. Time is computed, not stepped.
#pragma once

#include <array>
#include <vector>

#include "ip/core/pipeline.h"
#include "ip/core/probe.h"
#include "ip/fsm/coprocessor_counters.h"
#include "ip/fsm/issue_rules.h"
#include "ip/fsm/word_timing.h"

namespace isovp {

/// A result that is on its way to the RAM.
struct PendingWrite {
    unsigned slot;
    Cycles readable;
};

class Scoreboard {
public:
    Scoreboard(Machine machine, unsigned slots, UnitTiming multiplier)
        : machine_(std::move(machine)), ports_(machine_, multiplier), readable_(slots) {}

    /// The first cycle that is not yet accounted for.
    Cycles now() const { return now_; }

    /// The first cycle in which every issued result can be read.
    Cycles drained() const { return drained_; }

    /// Whether the design is one for FastPathPolicy.
    bool allows_fast_path() const {
        return machine_.overlap && machine_.ram_count == 2 && !machine_.single_port &&
               machine_.falu.foreign_multipliers == nullptr;
    }

    bool is_probed() const { return state_.connected() || reading_.connected() || writing_.connected(); }

    /// Stays in `state` up to `cycle`, unless that has passed.
    template <class Policy = GeneralPolicy>
    void spend(ControllerState state, Cycles cycle) {
        if (Policy::may_be_watched && cycle > now_) state_.set(now_, static_cast<unsigned>(state));
        const Cycles end = std::max(cycle, now_);
        cycles_[static_cast<unsigned>(state)] += end - now_;
        now_ = end;
    }

    /// Waits for everything except the unit. A pending write to the result's slot must land first, so that
    /// the two writes keep their order.
    template <class Policy = GeneralPolicy>
    void await(unsigned result, unsigned a, unsigned b) {
        spend<Policy>(ControllerState::previous, ports_.previous_ended<Policy>());
        spend<Policy>(ControllerState::operands,
                      std::max(readable_[result], std::max(readable_[a], readable_[b])));
        spend<Policy>(ControllerState::read_port, ports_.read_ports_free<Policy>());
    }

    /// With a single port: waits until no write takes the operation's read, and its unit will be free.
    /// `first_start` gives the first cycle from some cycle on in which that unit can start.
    template <class Policy = GeneralPolicy, class FirstStart>
    void await_port(unsigned slots_read, ControllerState unit, FirstStart first_start) {
        if (!Policy::may_have_single_port || !machine_.single_port || slots_read == 0) return;
        const Cycles delay = delay_of_operands(slots_read);
        for (;;) {
            spend(unit, first_start(now_ + delay) - delay);
            if (!ports_.write_takes_port(now_, slots_read == 2)) return;
            spend(ControllerState::read_port, now_ + 1);
        }
    }

    /// Reads a slot for one of its bits, or to compare that many of its words with p.
    void inspect(unsigned compared_words = 0) {
        await_port(1, ControllerState::read_port, [](Cycles cycle) { return cycle; });
        issue(1);
        spend(ControllerState::condition, last_issue_ + inspection_cycles(machine_, compared_words));
    }

    /// Before and after a constant's issue.
    void fetch_constant(unsigned element_words) {
        spend(ControllerState::sequencer, now_ + cycles_before_constant(element_words));
    }
    void end_constant() { spend(ControllerState::sequencer, now_ - 1 + cycles_after_constant(machine_)); }

    /// For a zero test whose answer is there in cycle `done`.
    void await_answer(Cycles done) { spend(ControllerState::condition, done + turnaround_cycles); }

    /// Issues a `feed` that is ready. `unit` is null unless it is the last, which waits until it can start
    /// that unit. The reservation starts when the operands arrive.
    Reservation feed(unsigned slots_read, Timeline* unit);

    /// A `collect` waits only for its result's slot, since it belongs to the operation before.
    void await_collect(unsigned slot);
    void collect(unsigned slot, Cycles done);

    /// Issues in this cycle an operation on integers, a jump or `finish`.
    template <class Policy = GeneralPolicy>
    void control(Opcode opcode, bool jumps) {
        const Cycles next = now_ + control_cycles(opcode, jumps);
        spend_one<Policy>();
        spend<Policy>(ControllerState::sequencer, next);
    }

    /// Only GeneralPolicy keeps it.
    Cycles last_issue() const { return last_issue_; }

    template <class Policy = GeneralPolicy>
    Cycles delay_of_operands(unsigned slots_read) const {
        return operand_delay<Policy>(machine_, slots_read == 2);
    }

    /// Issues in this cycle an operation that reads `slots_read` slots.
    template <class Policy = GeneralPolicy>
    void issue(unsigned slots_read) {
        const Cycles free = ports_.book_read<Policy>(now_, slots_read == 2);
        reads_ += slots_read;
        if (Policy::may_be_watched && slots_read != 0) reading_.occupy(now_, free);
        spend_one<Policy>();
    }

    /// For a result that is there in cycle `done`.
    template <class Policy = GeneralPolicy>
    void write(unsigned slot, Cycles done) {
        const Cycles readable = readable_[slot] = ports_.book_write<Policy>(done);
        if (Policy::may_be_watched) writing_.occupy(readable - write_cycles, readable);
        ++writes_;
        drained_ = std::max(drained_, readable);
        if (pending_.size() == pending_.capacity()) make_room_for_writes();
        pending_.push_back({slot, readable});
    }

    /// In the order of their issue. Together with `add_to`, they are all that the scoreboard's rules read.
    const std::vector<PendingWrite>& pending_writes() {
        const auto landed = [this](const PendingWrite& write) { return write.readable <= now_; };
        pending_.erase(std::remove_if(pending_.begin(), pending_.end(), landed), pending_.end());
        return pending_;
    }

    /// Makes these the pending writes. Their cycles count from `origin`.
    void repeat_writes(const std::vector<PendingWrite>& writes, Cycles origin) {
        pending_.clear();
        for (const auto& [slot, readable] : writes) {
            readable_[slot] = origin + readable;
            ports_.repeat_write(origin + readable);
            pending_.push_back({slot, origin + readable});
        }
    }

    void add_to(TimingState& state);

    /// The cycle of the last write to a slot that has had one.
    Cycles written_in(unsigned slot) const { return readable_[slot] - write_cycles; }

    void go_idle() const { state_.set(now_, static_cast<unsigned>(ControllerState::idle)); }

    Cycles cycles_in(ControllerState state) const { return cycles_[static_cast<unsigned>(state)]; }
    std::uint64_t reads() const { return reads_; }
    std::uint64_t writes() const { return writes_; }
    void connect(ProbeListener& listener, const Clock& clock);

private:
    template <class Policy = GeneralPolicy>
    void spend_one() {
        if (Policy::may_be_watched)
            state_.set(last_issue_ = now_, static_cast<unsigned>(ControllerState::issue));
        ++cycles_[static_cast<unsigned>(ControllerState::issue)];
        ++now_;
    }

    [[gnu::cold]] void make_room_for_writes();

    Machine machine_;
    PortBookings ports_;
    Cycles now_ = 0;
    Cycles drained_ = 0;
    Cycles last_issue_ = 0;
    std::vector<Cycles> readable_;       ///< by slot
    std::vector<PendingWrite> pending_;  ///< also some that have landed
    std::array<Cycles, scoreboard_state_count> cycles_{};
    std::uint64_t reads_ = 0;
    std::uint64_t writes_ = 0;
    Probe state_;
    Probe reading_;
    Probe writing_;
};

}  // namespace isovp
