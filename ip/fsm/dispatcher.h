// The command queue: it checks commands, feeds them to the sequencer in order, and knows when each ends.
//
// A command waits, then issues its micro-operations, then drains. The next one issues while it drains.
#pragma once

#include <functional>
#include <optional>

#include "ip/core/sample_point.h"
#include "ip/core/task_probe.h"
#include "ip/fsm/coprocessor_counters.h"
#include "ip/fsm/sequencer.h"

namespace isovp {

class Dispatcher {
public:
    Dispatcher(Sequencer& sequencer, const RomImage& rom, unsigned depth);
    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;

    struct Command {
        std::uint32_t number;
        Arguments arguments;
        std::uint64_t serial;
        Cycles begin;    ///< when it may be dispatched; once it is, the first cycle that counts as its own
        Cycles end = 0;  ///< 0 until it has issued its last operation
        Cycles lower_bound = 0;  ///< of its own cycles; known with `end`
    };

    /// The oldest first.
    struct Commands {
        const Command* first;
        const Command* beyond;

        const Command* begin() const { return first; }
        const Command* end() const { return beyond; }
        const Command& back() const { return beyond[-1]; }
    };

    /// Called when a command has issued its last operation, before the next issues its first.
    void on_issued(std::function<void(const Command&)> listener) {
        on_issued_.push_back(std::move(listener));
        is_watched_ = true;
    }
    void on_dispatched(std::function<void(std::uint32_t number, Cycles cycle)> listener) {
        on_dispatched_.push_back(std::move(listener));
        is_watched_ = true;
    }

    /// It is taken when all that is ready before its cycle has issued.
    SamplePoint sample_point;

    /// A command's arguments are checked one in each cycle, before it is pushed.
    Cycles check_cycles(std::uint32_t number) const {
        return number < kinds_.size() ? kinds_[number].arguments : 0;
    }

    /// Whether FastPathPolicy may be given to the functions below. It then takes no samples either.
    bool allows_fast_path() const {
        return !is_watched_ && sample_point.next == never && sequencer_.allows_fast_path();
    }

    /// The command can be dispatched from the next cycle on. After an error, or if it causes one, it is
    /// dropped.
    template <class Policy = GeneralPolicy>
    void push(std::uint32_t number, const Arguments& arguments, Cycles cycle);

    /// It takes effect at the end of the cycle.
    void reset(Cycles cycle);

    /// Dispatches a command or issues the rest of one. Returns false if the limit or an empty queue prevents
    /// that.
    template <class Policy = GeneralPolicy>
    bool step(WorkLimit limit);

    /// Does all that happens before the limit.
    template <class Policy = GeneralPolicy>
    void advance(WorkLimit limit) {
        while (limit.cycle >
                   (Policy::may_be_watched ? std::min(blocked_until_, sample_point.next) : blocked_until_) &&
               step<Policy>(limit)) {
        }
        if (Policy::may_be_watched) retire(limit.cycle);
    }

    // Each of these returns the cycle from which its condition is true. It returns `never` if the dispatcher
    // must do more steps to know that.
    Cycles room_at() const { return waiting_ >= depth_ ? never : room_since_; }
    Cycles idle_at() const { return current_ == beyond_ ? busy_until_ : never; }

    /// These need an `advance` to that cycle first, under GeneralPolicy.
    std::uint32_t status(Cycles cycle) const;
    std::vector<CommandCounters> counters(Cycles cycle) const;
    const CommandEntry* unfinished_writer(unsigned slot) const;
    Commands unfinished() const { return {oldest_, beyond_}; }

    /// The serial number of the last command that names the slot and still has operations to issue.
    std::optional<std::uint64_t> last_unissued_user(unsigned slot) const;
    /// False once that command has issued its last operation, or has been dropped.
    bool is_unissued(std::uint64_t serial) const;

    /// Whether a command has been dispatched, and has yet to issue its last operation.
    bool is_issuing() const { return issuing_; }
    std::uint64_t accepted() const { return accepted_; }
    Fault fault() const { return fault_; }
    unsigned usable_slots() const { return usable_slots_; }
    void connect(ProbeListener& listener, const Clock& clock);

private:
    /// What the host needs of a command number each time, in one line of its cache.
    struct Kind {
        std::uint32_t address;
        std::uint32_t arguments;
        std::uint64_t calls = 0;
        Cycles cycles = 0;
        Cycles lower_bound = 0;
    };

    Fault check(std::uint32_t number, const Arguments& arguments) const;
    Fault check_slots(std::uint32_t number, Arguments arguments) const;
    bool uses(const Command& command, unsigned slot, bool only_to_write = false) const;
    void retire(Cycles cycle) {
        while (oldest_ != current_ && oldest_->end <= cycle) ++oldest_;
    }
    void make_room_for_commands(Cycles cycle);
    template <class Policy>
    bool work(WorkLimit limit);
    template <class Policy>
    bool dispatch(Cycles limit);
    template <class Policy>
    void end_issue();
    Cycles next_dispatch() const {
        return waiting_ == 0 ? never : std::max(scoreboard_.now(), current_->begin);
    }
    void stop_at_fault();
    void drop_waiting(Cycles cycle);

    Sequencer& sequencer_;
    Scoreboard& scoreboard_;
    const RomImage& rom_;
    std::size_t depth_;
    unsigned usable_slots_;

    /// In this order: commands that have ended, those whose last results are under way, the one that is
    /// issuing, those that wait, and room for more.
    std::vector<Command> commands_;
    Command* oldest_ = nullptr;   ///< the first that has not ended
    Command* current_ = nullptr;  ///< the one that issues, or else is the next to
    Command* beyond_ = nullptr;
    std::size_t waiting_ = 0;
    Cycles blocked_until_ = never;  ///< no work can be done before this cycle
    bool issuing_ = false;
    std::uint64_t accepted_ = 0;
    Cycles last_dispatch_ = 0;
    Cycles room_since_ = 0;
    Cycles busy_until_ = 0;
    Fault fault_ = Fault::none;
    std::vector<Kind> kinds_;  ///< by number
    std::vector<std::function<void(const Command&)>> on_issued_;
    std::vector<std::function<void(std::uint32_t number, Cycles cycle)>> on_dispatched_;
    bool is_watched_ = false;  ///< by those, or by a probe
    Probe queue_;
    Probe busy_;
    TaskProbe command_;
};

}  // namespace isovp
