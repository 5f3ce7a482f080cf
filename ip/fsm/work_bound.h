// The fewest cycles in which the operations that a command has issued could have run, in any order: the
// longer of their critical path and of the time that they need on the multipliers or the issue slot.
#pragma once

#include <vector>

#include "ip/fsm/issue_rules.h"
#include "ip/fsm/value_order.h"

namespace isovp {

class WorkBound {
public:
    WorkBound(const Machine& machine, UnitTiming multiplier, unsigned slots)
        : multiplier_(multiplier),
          ways_(Cycles{machine.falu.multipliers} * multiplier.ways),
          overlap_(machine.overlap),
          slots_(slots) {}

    /// Starts a new command. The bound's time is never set back, so every slot is readable when the command
    /// starts.
    void start() {
        origin_ = end_;
        operations_ = 0;
        products_ = 0;
    }

    /// From an operation's issue until its result can be read, if it waits for nothing.
    Cycles duration(FieldOperation operation, Cycles operand_delay, Reservation reservation) const {
        const Cycles latency = reservation.done - reservation.start;
        return issue_to_result(operand_delay,
                               uses_multiplier(operation) ? std::min(multiplier_.latency, latency) : latency);
    }

    template <class Policy>
    void add(const RunOperation& operation) {
        if (Policy::may_be_routine) return add_all<Policy>(&operation, &operation + 1);
        end_ += operation.duration;
    }

    template <class Policy>
    void add_all(const RunOperation* first, const RunOperation* beyond) {
        const Cycles origin = origin_;
        Cycles end = end_;
        Cycles products = 0;
        for (const RunOperation* next = first; next != beyond; ++next) {
            const Cycles issue =
                !Policy::may_be_serial || overlap_
                    ? std::max(origin, std::max(slots_[next->a].readable, slots_[next->b].readable))
                    : end;
            slots_[next->d].readable = issue + next->duration;
            end = std::max(end, issue + next->duration);
            products += uses_multiplier(next->operation) ? 1 : 0;
        }
        end_ = end;
        operations_ += beyond - first;
        products_ += products;
    }

    /// The two words of a unit of the user's own. `duration` is from the last feed's issue until a result can
    /// be read.
    void add_feed(bool is_first, unsigned a, unsigned b) {
        if (is_first) fed_ = overlap_ ? origin_ : end_;
        fed_ = std::max({fed_, slots_[a].readable, slots_[b].readable});
        ++operations_;
    }
    void add_collect(unsigned result, Cycles duration) {
        slots_[result].readable = fed_ + duration;
        end_ = std::max(end_, fed_ + duration);
        ++operations_;
    }

    /// For a whole command whose bound is known.
    void set(Cycles bound) { end_ = origin_ + bound; }

    void add_constant(unsigned result) { slots_[result].readable = origin_; }

    /// If there are no more products than ways, the critical path already includes their time.
    Cycles cycles() const {
        const Cycles multiplying =
            products_ <= ways_ ? 0 : (products_ - 1) / ways_ * multiplier_.interval + multiplier_.latency;
        return std::max(end_ - origin_, std::max(operations_, multiplying));
    }

private:
    /// A type of its own tells the host's compiler that a store to it changes no other member.
    struct Slot {
        Cycles readable = 0;
    };

    UnitTiming multiplier_;
    Cycles ways_;
    bool overlap_;
    std::vector<Slot> slots_;
    Cycles origin_ = 0;
    Cycles end_ = 0;
    Cycles operations_ = 0;
    Cycles products_ = 0;
    Cycles fed_ = 0;  ///< when the operands of the last use of a unit were all readable
};

}  // namespace isovp
