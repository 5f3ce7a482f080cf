#include "ip/core/target.h"

#include <algorithm>
#include <limits>

namespace isovp {

Target::Target(const sc_core::sc_module_name& name, std::uint64_t size) : sc_module(name), size_(size) {
    socket.bind(*this);
}

void Target::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (admit(payload)) payload.set_response_status(access(payload, delay));
}

tlm::tlm_sync_enum Target::nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                           sc_core::sc_time& delay) {
    if (phase == tlm::BEGIN_REQ) b_transport(payload, delay);
    return tlm::TLM_COMPLETED;
}

unsigned Target::transport_dbg(tlm::tlm_generic_payload& payload) {
    const bool done =
        contains(payload) && payload.get_command() != tlm::TLM_IGNORE_COMMAND && debug_access(payload);
    return done ? payload.get_data_length() : 0;
}

// In a refusal, the descriptor tells which kinds of access are refused over which range, so that the
// initiator need not ask again.
bool Target::get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
    const bool inside = payload.get_address() < size_;
    dmi.set_start_address(inside ? 0 : size_);
    dmi.set_end_address(inside ? size_ - 1 : std::numeric_limits<sc_dt::uint64>::max());
    if (!inside || !grant_direct_access(dmi)) {
        dmi.allow_read_write();
        return false;
    }
    if (payload.is_write() && !dmi.is_write_allowed()) {
        dmi.allow_write();
        return false;
    }
    return true;
}

// An array of byte enables that is shorter than the data repeats.
bool Target::enables_every_byte(const tlm::tlm_generic_payload& payload) {
    const unsigned char* enables = payload.get_byte_enable_ptr();
    const unsigned used = std::min(payload.get_byte_enable_length(), payload.get_data_length());
    return used != 0 &&
           std::all_of(enables, enables + used, [](unsigned char byte) { return byte == TLM_BYTE_ENABLED; });
}

}  // namespace isovp
