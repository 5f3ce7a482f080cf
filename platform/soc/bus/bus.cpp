#include "platform/soc/bus/bus.h"

#include <stdexcept>

namespace isovp {

Bus::Bus(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.bind(*this);
    to_converter_.bind(converter_);
    to_converter_.register_nb_transport_bw(this, &Bus::nb_transport_bw);
    converter_.register_b_transport(this, &Bus::b_transport);
    targets_.register_invalidate_direct_mem_ptr(this, &Bus::invalidate);
}

void Bus::map(tlm::tlm_target_socket<>& target, AddressRange range) {
    for (const AddressRange& other : ranges_) {
        if (other.overlaps(range)) {
            throw std::logic_error(std::string(range.name) + " overlaps " + std::string(other.name));
        }
    }
    ranges_.push_back(range);
    targets_.bind(target);
}

void Bus::end_of_elaboration() {
    for (std::size_t target = 0; target < ranges_.size(); ++target)
        transports_.push_back(targets_[static_cast<int>(target)]);
}

void Bus::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const std::optional<int> target = enter(payload, address_span(payload));
    if (!target) return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    transports_[*target]->b_transport(payload, delay);
}

unsigned Bus::transport_dbg(tlm::tlm_generic_payload& payload) {
    const std::optional<int> target = enter(payload, payload.get_data_length());
    return target ? targets_[*target]->transport_dbg(payload) : 0;
}

bool Bus::get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
    const std::optional<int> target = enter(payload, 1);
    if (!target) {
        dmi.set_start_address(payload.get_address());
        dmi.set_end_address(payload.get_address());
        dmi.allow_read_write();
        return false;
    }
    const AddressRange& range = ranges_[*target];
    const bool granted = targets_[*target]->get_direct_mem_ptr(payload, dmi);
    dmi.set_start_address(range.start + dmi.get_start_address());
    dmi.set_end_address(range.start + std::min<std::uint64_t>(dmi.get_end_address(), range.size - 1));
    return granted;
}

void Bus::invalidate(int target, sc_dt::uint64 first, sc_dt::uint64 last) {
    const AddressRange& range = ranges_[target];
    if (first >= range.size) return;
    socket->invalidate_direct_mem_ptr(range.start + first,
                                      range.start + std::min<std::uint64_t>(last, range.size - 1));
}

}  // namespace isovp
