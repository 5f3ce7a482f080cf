// The coprocessor as an instrument sees it: its events, its queue, and the content of its memories.
#pragma once

#include <functional>
#include <vector>

#include "ip/core/activity.h"
#include "ip/core/sample_point.h"
#include "ip/fsm/dispatcher.h"
#include "ip/fsm/misuse_watch.h"

namespace isovp {

class CoprocessorMonitor {
public:
    virtual ~CoprocessorMonitor() = default;

    virtual const Clock& clock() const = 0;
    virtual const RomImage& rom() const = 0;
    virtual const Representation& representation() const = 0;

    /// Offers it the signals, in the place of an earlier listener. It may be called between slices too.
    virtual void connect(ProbeListener& listener) = 0;

    /// It gets each micro-operation.
    virtual void add_observer(IssueObserver& observer) = 0;
    virtual void remove_observer(IssueObserver& observer) = 0;
    virtual void on_dispatched(std::function<void(std::uint32_t number, Cycles cycle)> listener) = 0;
    /// Called when a command has issued its last operation, before the next issues its first.
    virtual void on_issued(std::function<void(const Dispatcher::Command&)> listener) = 0;
    /// Called after the CPU has written part of a slot.
    virtual void on_window_write(std::function<void(unsigned slot, Cycles cycle)> listener) = 0;
    virtual void on_misuse(std::function<void(const Misuse&)> listener) = 0;

    /// The coprocessor works only when it is asked about a time. This makes it tell of all events up to then.
    virtual void catch_up(Picoseconds time) = 0;

    virtual const Dispatcher& queue() const = 0;
    virtual const Sequencer& sequencer() const = 0;
    /// The number of the multiplier, or of the adder, that took the last such operation.
    virtual std::size_t last_unit(FieldOperation operation) const = 0;

    /// A slot's words after all operations that have issued. They hold until the next call.
    virtual const Word* read_slot(unsigned slot) = 0;
    virtual void write_slot(unsigned slot, const Word* value) = 0;

    virtual SamplePoint& sample_point() = 0;
    /// For the sample point: the coprocessor must have got to that cycle, and no further.
    virtual CoprocessorCounters counters_in(Cycles cycle) const = 0;
    /// The cycles so far in which a micro-operation issued.
    virtual Cycles issue_cycles() const = 0;
    /// Of all that has issued, in that many busy cycles.
    virtual std::vector<Usage> issued_usage(Cycles busy) const = 0;
};

}  // namespace isovp
