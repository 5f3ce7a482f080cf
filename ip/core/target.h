// The base of every TLM-2.0 target: it does the base protocol's payload checks once.
#pragma once

#include <cstdint>
#include <systemc>
#include <tlm>
#include <type_traits>

#include "ip/core/clock.h"

namespace isovp {

// These two are `sc_time::from_value` and `sc_time_stamp` without their calls into the kernel's library, of
// which an access to a device would make six. The kernel's resolution stays at its default of 1 ps.
inline sc_core::sc_time to_kernel_time(Picoseconds time) {
    using Ticks = sc_core::sc_time::value_type;
    static_assert(std::is_standard_layout_v<sc_core::sc_time> && sizeof(sc_core::sc_time) == sizeof(Ticks));
    sc_core::sc_time result;
    reinterpret_cast<Ticks&>(result) = time;
    return result;
}
inline Picoseconds kernel_time() { return sc_core::sc_get_curr_simcontext()->time_stamp().value(); }

/// Sets every attribute of a payload for a plain access, as the base protocol demands before each reuse.
inline void prepare(tlm::tlm_generic_payload& payload, tlm::tlm_command command, std::uint64_t address,
                    void* data, unsigned length) {
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(static_cast<unsigned char*>(data));
    payload.set_data_length(length);
    payload.set_streaming_width(length);
    payload.set_byte_enable_ptr(nullptr);
    payload.set_dmi_allowed(false);
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

/// It implements the interface itself: a convenience socket would add two calls to every access.
class Target : public sc_core::sc_module, public tlm::tlm_fw_transport_if<> {
public:
    tlm::tlm_target_socket<> socket{"socket"};

    std::uint64_t size() const { return size_; }

    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;

    /// Completes at once. A target whose `access` may wait must override this.
    tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override;
    unsigned transport_dbg(tlm::tlm_generic_payload& payload) final;
    bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) final;

protected:
    Target(const sc_core::sc_module_name& name, std::uint64_t size);

    /// A read or write that lies inside the target, with every byte enabled and no streaming.
    virtual tlm::tlm_response_status access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) = 0;

    /// The same for a debugger: it takes no time, and a read has no side effect. Returns whether it was done.
    virtual bool debug_access(tlm::tlm_generic_payload& /*payload*/) { return false; }

    /// Fills in the pointer and the rights, if the target grants direct access to the whole of itself.
    virtual bool grant_direct_access(tlm::tlm_dmi& /*dmi*/) { return false; }

    /// Whether the payload is one for `access`. If not, it gets its response here.
    bool admit(tlm::tlm_generic_payload& payload) const {
        if (!contains(payload)) {
            payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        } else if (payload.get_byte_enable_ptr() != nullptr && !enables_every_byte(payload)) {
            payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
        } else if (payload.get_streaming_width() < payload.get_data_length()) {
            payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
        } else if (payload.get_command() == tlm::TLM_IGNORE_COMMAND) {
            payload.set_response_status(tlm::TLM_OK_RESPONSE);
        } else {
            return true;
        }
        return false;
    }

private:
    [[gnu::cold]] static bool enables_every_byte(const tlm::tlm_generic_payload& payload);

    bool contains(const tlm::tlm_generic_payload& payload) const {
        return payload.get_address() < size_ && payload.get_data_length() <= size_ - payload.get_address();
    }

    std::uint64_t size_;
};

}  // namespace isovp
