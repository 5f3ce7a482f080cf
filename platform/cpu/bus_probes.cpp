#include "platform/cpu/bus_probes.h"

#include <algorithm>
#include <cstring>

namespace isovp {
namespace {

std::uint64_t data_of(const tlm::tlm_generic_payload& payload) {
    std::uint64_t data = 0;
    std::memcpy(&data, payload.get_data_ptr(), std::min<std::size_t>(payload.get_data_length(), sizeof data));
    return data;
}

}  // namespace

void BusProbes::connect(ProbeListener& listener, const Clock& clock) {
    const auto add = [&](Probe& probe, const char* name, unsigned width) {
        connected_ |=
            probe.connect(listener, clock, {"bus", name, width, Detail::operations, Signal::Form::bits});
    };
    add(valid_, "valid", 1);
    add(custom_, "custom", 1);
    add(write_, "write", 1);
    add(address_, "address", 32);
    add(write_data_, "write_data", 64);
    add(ready_, "ready", 1);
    add(read_data_, "read_data", 64);
    add(error_, "error", 1);
}

void BusProbes::request(Cycles cycle, const tlm::tlm_generic_payload& payload, bool on_link) const {
    valid_.add(cycle, 1);
    custom_.set(cycle, on_link ? 1 : 0);
    write_.set(cycle, payload.is_write() ? 1 : 0);
    address_.set(cycle, payload.get_address());
    if (payload.is_write()) write_data_.set(cycle, data_of(payload));
}

void BusProbes::respond(Cycles cycle, const tlm::tlm_generic_payload& payload) const {
    valid_.add(cycle + 1, -1);
    ready_.occupy(cycle, cycle + 1);
    if (!payload.is_response_ok()) return error_.occupy(cycle, cycle + 1);
    if (payload.is_read()) read_data_.set(cycle, data_of(payload));
}

}  // namespace isovp
