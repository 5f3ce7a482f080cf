// The CPU's accesses to devices, and its custom instructions, as signals.
#pragma once

#include "ip/core/probe.h"
#include "ip/core/target.h"

namespace isovp {

class BusProbes {
public:
    void connect(ProbeListener& listener, const Clock& clock);
    bool connected() const { return connected_; }

    /// In two parts, since a trace may be written while the access stalls.
    void request(Cycles cycle, const tlm::tlm_generic_payload& payload, bool on_link) const;
    void respond(Cycles cycle, const tlm::tlm_generic_payload& payload) const;

private:
    bool connected_ = false;
    Probe valid_;
    Probe custom_;
    Probe write_;
    Probe address_;
    Probe write_data_;
    Probe ready_;
    Probe read_data_;
    Probe error_;
};

}  // namespace isovp
