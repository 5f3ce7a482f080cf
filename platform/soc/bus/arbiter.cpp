#include "platform/soc/bus/arbiter.h"

namespace isovp {

Arbiter::Arbiter(const sc_core::sc_module_name& name, const MemoryMap& map) : sc_module(name), map_(map) {
    cpu.register_b_transport(this, &Arbiter::from_cpu);
    cpu.register_transport_dbg(this, &Arbiter::debug);
    cpu.register_get_direct_mem_ptr(this, &Arbiter::direct);
    cpu_link.register_b_transport(this, &Arbiter::from_link);
    bus.register_invalidate_direct_mem_ptr(this, &Arbiter::invalidate);
}

const AddressRange* Arbiter::user_device_at(std::uint64_t address) const {
    for (const AddressRange& range : user_devices_) {
        if (range.contains(address)) return &range;
    }
    return nullptr;
}

void Arbiter::from_cpu(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (map_.in_memory(payload.get_address())) return bus->b_transport(payload, delay);
    const AddressRange* device = user_device_at(payload.get_address());
    if (device == nullptr) return transport_in_turn(*bus[0], payload, delay);
    run_kernel_to(kernel_time() + std::exchange(delay, sc_core::SC_ZERO_TIME).value());
    serving_cpu_ = device;
    bus->b_transport(payload, delay);
    serving_cpu_ = nullptr;
    run_kernel_to(kernel_time() + std::exchange(delay, sc_core::SC_ZERO_TIME).value());
}

// The kernel may stay behind the CPU for as long as nothing is due in it.
void Arbiter::transport_in_turn(tlm::tlm_fw_transport_if<>& target, tlm::tlm_generic_payload& payload,
                                sc_core::sc_time& delay) {
    const Picoseconds start = kernel_time() + delay.value();
    if (next_kernel_event() <= start) run_kernel_to(start);
    acquire();
    delay = to_kernel_time(start - std::min(start, kernel_time()));
    target.b_transport(payload, delay);
    const Picoseconds end = kernel_time() + delay.value();
    if (next_kernel_event() <= end || requests_ != served_ + 1) run_kernel_to(end);
    release();
    delay = to_kernel_time(end - kernel_time());
}

void Arbiter::acquire() {
    for (const std::uint64_t turn = requests_++; served_ != turn;) sc_core::wait(released_);
}

void Arbiter::release() {
    if (++served_ != requests_) released_.notify();
}

}  // namespace isovp
