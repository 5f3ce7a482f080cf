// When the next micro-operation can issue, and what it had to wait for. Time is computed, not stepped.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "ip/core/pipeline.h"
#include "ip/core/probe.h"
#include "ip/fsm/machine.h"

namespace isovp {

/// What the controller does in a cycle. From `operands` on, it waits for the thing named.
enum class ControllerState {
    idle,
    dispatch,
    issue,
    operands,
    multiplier,
    adder,
    read_port,
    previous,
    condition
};

constexpr std::array<std::string_view, 9> controller_state_names = {
    "idle", "dispatch", "issue", "operands", "multiplier", "adder", "read_port", "previous", "condition"};

class Scoreboard {
public:
    Scoreboard(const Machine& machine, unsigned slots, UnitTiming multiplier);

    /// The first cycle that is not yet accounted for.
    Cycles now() const { return now_; }

    /// The first cycle in which every issued result can be read.
    Cycles drained() const { return drained_; }

    /// Whether it has overlap, two RAMs and no probes. With `usual`, the functions below leave out all else.
    bool is_usual() const {
        return machine_.overlap && machine_.ram_count == 2 && !state_.connected() && !reading_.connected() &&
               !writing_.connected();
    }

    /// Stays in `state` up to `cycle`, unless that has passed.
    template <bool usual = false>
    void spend(ControllerState state, Cycles cycle) {
        if (!usual && cycle > now_) state_.set(now_, static_cast<unsigned>(state));
        const Cycles end = std::max(cycle, now_);
        cycles_[static_cast<unsigned>(state)] += end - now_;
        now_ = end;
    }

    /// Waits for all but the unit. A pending write to the result's slot must land first, to keep their order.
    template <bool usual = false>
    void await(unsigned result, unsigned a, unsigned b) {
        if (!usual && !machine_.overlap) spend(ControllerState::previous, previous_ended_);
        spend<usual>(ControllerState::operands,
                     std::max(readable_[result], std::max(readable_[a], readable_[b])));
        if (!usual) spend(ControllerState::read_port, read_ports_free_);
    }

    template <bool usual = false>
    Cycles operand_delay(unsigned slots_read) const {
        return usual ? machine_.ram_latency : machine_.operand_delay(slots_read == 2);
    }

    /// Issues in this cycle an operation that reads `slots_read` slots.
    template <bool usual = false>
    void issue(unsigned slots_read) {
        if (!usual) read_ports_free_ = now_ + machine_.read_cycles(slots_read == 2);
        reads_ += slots_read;
        if (!usual && slots_read != 0) reading_.occupy(now_, read_ports_free_);
        spend_one<usual>();
    }

    template <bool usual = false>
    void spend_one() {
        if (!usual) state_.set(now_, static_cast<unsigned>(ControllerState::issue));
        ++cycles_[static_cast<unsigned>(ControllerState::issue)];
        ++now_;
    }

    /// Books the write port for a result that is there in cycle `done`. If another result has that cycle,
    /// this one stays in its unit's output register until the next free one.
    template <bool usual = false>
    void write(unsigned slot, Cycles done) {
        while (write_cycles_[done & write_mask_] == done) ++done;
        write_cycles_[done & write_mask_] = done;
        if (!usual) writing_.occupy(done, done + 1);
        ++writes_;
        const Cycles readable = readable_[slot] = done + Machine::write_cycles;
        drained_ = std::max(drained_, readable);
        if (!usual) previous_ended_ = readable + Machine::handshake_cycles;
    }

    /// The cycle of the last write to a slot that has had one.
    Cycles written_in(unsigned slot) const { return readable_[slot] - Machine::write_cycles; }

    void go_idle() const { state_.set(now_, static_cast<unsigned>(ControllerState::idle)); }

    Cycles cycles_in(ControllerState state) const { return cycles_[static_cast<unsigned>(state)]; }
    std::uint64_t reads() const { return reads_; }
    std::uint64_t writes() const { return writes_; }
    void connect(ProbeListener& listener, const Clock& clock);

private:
    Machine machine_;
    Cycles now_ = 0;
    Cycles drained_ = 0;
    Cycles previous_ended_ = 0;
    Cycles read_ports_free_ = 0;
    std::vector<Cycles> readable_;      ///< by slot
    std::vector<Cycles> write_cycles_;  ///< a ring of booked cycles, longer than any booking lies ahead
    Cycles write_mask_;
    std::array<Cycles, controller_state_names.size()> cycles_{};
    std::uint64_t reads_ = 0;
    std::uint64_t writes_ = 0;
    Probe state_;
    Probe reading_;
    Probe writing_;
};

}  // namespace isovp
