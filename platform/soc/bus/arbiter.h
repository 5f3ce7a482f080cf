// Stands between the CPU and the bus if there are users' devices, and shares the bus with them.
//
// The SoC's own devices work only when they are accessed, and need those accesses in the order of their
// times. So they serve one access at a time, first come first served, and an access that stalls holds up the
// others. Memories and users' devices take any number at once.
#pragma once

#include "platform/soc/boards/board.h"

namespace isovp {

class Arbiter final : public sc_core::sc_module {
public:
    tlm_utils::simple_target_socket<Arbiter> cpu{"cpu"};
    tlm_utils::simple_initiator_socket<Arbiter> bus{"bus"};
    // Custom instructions reach the coprocessor too, so they wait for their turn.
    tlm_utils::simple_target_socket_optional<Arbiter> cpu_link{"cpu_link"};
    tlm_utils::simple_initiator_socket_optional<Arbiter> link{"link"};

    Arbiter(const sc_core::sc_module_name& name, const MemoryMap& map);

    void add_user_device(AddressRange range) { user_devices_.push_back(range); }
    /// Null if no user's device is there.
    const AddressRange* user_device_at(std::uint64_t address) const;
    /// The user's device that is serving the CPU, or null.
    const AddressRange* serving_cpu() const { return serving_cpu_; }

    /// Around an access to one of the SoC's own devices. The first waits for the caller's turn.
    void acquire();
    void release();

private:
    void from_cpu(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    void from_link(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        transport_in_turn(*link[0], payload, delay);
    }
    void transport_in_turn(tlm::tlm_fw_transport_if<>& target, tlm::tlm_generic_payload& payload,
                           sc_core::sc_time& delay);
    unsigned debug(tlm::tlm_generic_payload& payload) { return bus->transport_dbg(payload); }
    bool direct(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
        return bus->get_direct_mem_ptr(payload, dmi);
    }
    void invalidate(sc_dt::uint64 first, sc_dt::uint64 last) { cpu->invalidate_direct_mem_ptr(first, last); }

    const MemoryMap& map_;
    std::vector<AddressRange> user_devices_;
    const AddressRange* serving_cpu_ = nullptr;
    std::uint64_t requests_ = 0;
    std::uint64_t served_ = 0;
    sc_core::sc_event released_;
};

}  // namespace isovp
