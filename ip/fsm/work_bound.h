// The fewest cycles in which the operations that a command has issued could have run, in any order: the
// longer of their critical path and of the time that they need on the multipliers or the issue slot.
#pragma once

#include <vector>

#include "ip/fsm/issue_rules.h"

namespace isovp {

class WorkBound {
public:
    WorkBound(const Machine& machine, UnitTiming multiplier, unsigned slots)
        : multiplier_(multiplier),
          ways_(Cycles{machine.falu.multipliers} * multiplier.ways),
          overlap_(machine.overlap),
          readable_(slots) {}

    /// Starts a new command. The bound's time is never set back, so every slot is readable when the command
    /// starts.
    void start() {
        origin_ = end_;
        operations_ = 0;
        products_ = 0;
    }

    template <class Policy>
    void add(unsigned result, unsigned a, unsigned b, bool product, Cycles operand_delay, Cycles latency) {
        const Cycles issue = !Policy::may_be_serial || overlap_
                                 ? std::max(origin_, std::max(readable_[a], readable_[b]))
                                 : end_;
        readable_[result] =
            issue +
            issue_to_result(operand_delay, product ? std::min(multiplier_.latency, latency) : latency);
        end_ = std::max(end_, readable_[result]);
        ++operations_;
        products_ += product ? 1 : 0;
    }

    void add_constant(unsigned result) { readable_[result] = origin_; }

    /// If there are no more products than ways, the critical path already includes their time.
    Cycles cycles() const {
        const Cycles multiplying =
            products_ <= ways_ ? 0 : (products_ - 1) / ways_ * multiplier_.interval + multiplier_.latency;
        return std::max(end_ - origin_, std::max(operations_, multiplying));
    }

private:
    UnitTiming multiplier_;
    Cycles ways_;
    bool overlap_;
    std::vector<Cycles> readable_;
    Cycles origin_ = 0;
    Cycles end_ = 0;
    Cycles operations_ = 0;
    Cycles products_ = 0;
};

}  // namespace isovp
