#include "platform/cpu/arbiter.h"

namespace isovp {

Picoseconds next_kernel_event() {
    return sc_core::sc_pending_activity() ? kernel_time() + sc_core::sc_time_to_pending_activity().value()
                                          : never;
}

void run_kernel_to(Picoseconds time) {
    if (time > kernel_time()) sc_core::wait(to_kernel_time(time - kernel_time()));
    while (sc_core::sc_pending_activity_at_current_time()) sc_core::wait(sc_core::SC_ZERO_TIME);
}

const AddressRange* Arbiter::user_device_at(std::uint64_t address) const {
    for (const AddressRange& range : user_devices_) {
        if (range.contains(address)) return &range;
    }
    return nullptr;
}

Picoseconds Arbiter::cpu_access(std::optional<std::uint64_t> address, Picoseconds start,
                                const Transport& transport) {
    if (const AddressRange* device = address ? user_device_at(*address) : nullptr) {
        run_kernel_to(start);
        sc_core::sc_time delay;
        serving_cpu_ = device;
        transport(delay);
        serving_cpu_ = nullptr;
        run_kernel_to(kernel_time() + delay.value());
        return kernel_time();
    }
    // The kernel may stay behind for as long as nothing is due in it.
    if (next_kernel_event() <= start) run_kernel_to(start);
    acquire();
    sc_core::sc_time delay = to_kernel_time(start - std::min(start, kernel_time()));
    transport(delay);
    const Picoseconds end = kernel_time() + delay.value();
    if (next_kernel_event() <= end || requests_ != served_ + 1) run_kernel_to(end);
    release();
    return end;
}

void Arbiter::device_access(const Transport& transport) {
    acquire();
    sc_core::sc_time delay;
    transport(delay);
    sc_core::wait(delay);
    release();
}

void Arbiter::acquire() {
    for (const std::uint64_t turn = requests_++; served_ != turn;) sc_core::wait(released_);
}

void Arbiter::release() {
    if (++served_ != requests_) released_.notify();
}

}  // namespace isovp
