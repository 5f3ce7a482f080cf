// The SoC's totals at the marks of regions. A mark is part of the program's order: it comes after the
// commands that the CPU has sent before it, so its totals are known only once those have issued.
#pragma once

#include <deque>
#include <functional>

#include "ip/fsm/coprocessor_monitor.h"
#include "platform/run/meter.h"

namespace isovp {

class MarkMeter {
public:
    /// It gets each mark in turn: the time at which the CPU passed it, and the totals of all work before it.
    using Listener = std::function<void(Picoseconds passed, const Totals& totals)>;

    /// All three must outlive it.
    MarkMeter(const Job& job, Soc& soc, Meter& meter, Listener listener);

    void add_mark(Picoseconds time);

    // For the end of a run, after which no command goes on.
    void add_last_mark(Picoseconds time) { waiting_.push_back(mark_at(time)); }
    /// Gives the listener all marks that still wait.
    void flush(Picoseconds time);

private:
    struct Mark {
        Totals totals;  ///< so far only the CPU's
        std::vector<Usage> cpu_side;
        std::uint64_t commands_before = 0;
    };

    Mark mark_at(Picoseconds time) const;
    void commands_issued(Cycles end);
    void complete_oldest(Picoseconds time, const CoprocessorCounters& counters, std::vector<Usage> usage);

    const Job& job_;
    Soc& soc_;
    Meter& meter_;
    Listener listener_;
    /// Null if there is none, or if its RTL keeps another time than the model's queue.
    CoprocessorMonitor* coprocessor_ = nullptr;
    bool listens_ = false;
    std::deque<Mark> waiting_;
    Totals last_;
};

}  // namespace isovp
