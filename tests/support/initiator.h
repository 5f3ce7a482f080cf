// A TLM initiator that runs a test's script in its thread.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <functional>

#include "ip/core/target.h"

namespace isovp::testing {

class Initiator : public sc_core::sc_module {
public:
    tlm_utils::simple_initiator_socket<Initiator> socket{"socket"};

    explicit Initiator(const sc_core::sc_module_name& name) : sc_module(name) {
        SC_THREAD(body);
        set_stack_size(std::size_t{1} << 20);
    }

    /// Returns whether the script came to its end.
    bool run(std::function<void()> script) {
        script_ = std::move(script);
        sc_core::sc_start();
        return finished_;
    }

    /// Waits for the annotated delay.
    tlm::tlm_response_status transport(tlm::tlm_command command, std::uint64_t address, void* data,
                                       unsigned length) {
        tlm::tlm_generic_payload payload;
        prepare(payload, command, address, data, length);
        return transport(payload);
    }

    tlm::tlm_response_status transport(tlm::tlm_generic_payload& payload) {
        sc_core::sc_time delay;
        socket->b_transport(payload, delay);
        sc_core::wait(delay);
        return payload.get_response_status();
    }

    // For a test to register with the socket.
    tlm::tlm_sync_enum complete(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_phase& phase,
                                sc_core::sc_time& /*delay*/) {
        if (phase != tlm::BEGIN_RESP) return tlm::TLM_ACCEPTED;
        ++responses;
        return tlm::TLM_COMPLETED;
    }
    void invalidate(sc_dt::uint64 first, sc_dt::uint64 last) { invalidated = {first, last}; }

    int responses = 0;
    std::pair<std::uint64_t, std::uint64_t> invalidated;

private:
    using SC_CURRENT_USER_MODULE = Initiator;  // for SC_THREAD before SystemC 3.0

    void body() {
        script_();
        finished_ = true;
    }

    std::function<void()> script_;
    bool finished_ = false;
};

}  // namespace isovp::testing
