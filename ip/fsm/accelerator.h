// The coprocessor as the rest of a SoC sees it: sockets, an interrupt, its progress in time, its counters and
// its area.
#pragma once

#include <tlm>
#include <vector>

#include "ip/core/activity.h"
#include "ip/core/direct_write.h"
#include "ip/core/probe.h"
#include "ip/fsm/coprocessor_counters.h"

namespace isovp {

class CoprocessorMonitor;

class Accelerator {
public:
    virtual ~Accelerator() = default;

    /// Its registers and its operand window.
    virtual tlm::tlm_target_socket<>& socket() = 0;
    /// For the CPU's custom instructions. Ask for it only during elaboration, and only to bind it.
    virtual tlm::tlm_target_socket<>& link_socket() = 0;
    /// Much as DMI reaches a memory, the CPU may call this in place of a write to QUICK. It is empty if all
    /// must go through the socket.
    virtual DirectWrite direct_quick() { return {}; }
    /// Its InterruptLine.
    virtual Picoseconds interrupt_from(Picoseconds now) = 0;

    /// Brings it up to `time`. Returns whether it has nothing more to do.
    virtual bool advance(Picoseconds time) = 0;
    /// The same if nobody is about to look at it, so that it may stay a little behind.
    virtual bool keep_up(Picoseconds time) { return advance(time); }
    /// How far an access that is still stalled has brought it.
    virtual Picoseconds stalled_until() const = 0;
    /// A stalled access does not work past this time, at which the simulation is to end.
    virtual void end_at(Picoseconds time) = 0;
    /// Gives its registers their first values, and drops its commands. The counters go on.
    virtual void reset() = 0;

    /// Both first advance to `time`, which must not lie before any access so far.
    virtual CoprocessorCounters counters(Picoseconds time) = 0;
    virtual std::vector<Usage> usage(Picoseconds time) = 0;
    virtual const Transfers& transfers() const = 0;

    virtual void connect(ProbeListener& listener) = 0;
    virtual CoprocessorMonitor& monitor() = 0;
};

}  // namespace isovp
