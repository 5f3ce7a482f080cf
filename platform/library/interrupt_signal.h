// Drives a SystemC signal from a device's InterruptLine.
//
// An initiator that runs ahead of the kernel changes the device before the kernel has reached that time, and
// the line then no longer tells what it did in between. So its edges are recorded around each access, and
// played back when the kernel reaches them.
#pragma once

#include <algorithm>
#include <deque>

#include "ip/core/interrupt_line.h"
#include "ip/core/target.h"

namespace isovp {

class InterruptSignal final : public sc_core::sc_module {
public:
    /// Between two accesses, the line may rise but must not fall.
    InterruptSignal(const sc_core::sc_module_name& name, InterruptLine line, sc_core::sc_out<bool>& signal);

    /// Call it with the time at which an access begins.
    void record_until(Picoseconds time) { record_until(time, line_(std::max(time, recorded_until_))); }

    /// Call it for an access's last cycle and for its end, with the time from which the line was high then.
    void record_until(Picoseconds time, Picoseconds rise);

private:
    using SC_CURRENT_USER_MODULE = InterruptSignal;  // for SC_METHOD before SystemC 3.0

    struct Edge {
        Picoseconds time;
        bool high;
    };

    void play_back();

    InterruptLine line_;
    sc_core::sc_out<bool>& signal_;
    std::deque<Edge> edges_;  ///< those that the kernel has not reached
    Picoseconds recorded_until_ = 0;
    bool high_ = false;  ///< at that time
    sc_core::sc_event due_;
};

}  // namespace isovp
