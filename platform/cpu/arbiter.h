// Shares the bus between the CPU and users' devices, which keep the kernel's time.
//
// The SoC's own devices work only when they are accessed, and need those accesses in the order of their
// times. So they serve one access at a time, first come first served, and an access that stalls holds up the
// others. Memories and users' devices take any number at once.
#pragma once

#include <functional>
#include <optional>

#include "ip/core/address_range.h"
#include "ip/core/target.h"

namespace isovp {

/// The time of the kernel's next pending event, or `never`.
Picoseconds next_kernel_event();

/// From a thread: waits until `time`, and then until every other process has done its work of that time.
void run_kernel_to(Picoseconds time);

class Arbiter {
public:
    /// Does the access, which starts after `delay`, and adds to that delay.
    using Transport = std::function<void(sc_core::sc_time& delay)>;

    void add_user_device(AddressRange range) { user_devices_.push_back(range); }
    /// Null if no user's device is there.
    const AddressRange* user_device_at(std::uint64_t address) const;

    /// The CPU's access to anything but a memory, with no address for a custom instruction. Returns the time
    /// of its end.
    Picoseconds cpu_access(std::optional<std::uint64_t> address, Picoseconds start,
                           const Transport& transport);

    /// A device's access to one of the SoC's own devices, at the kernel's time. It waits until its end.
    void device_access(const Transport& transport);

    /// The user's device that is serving the CPU, or null.
    const AddressRange* serving_cpu() const { return serving_cpu_; }

private:
    void acquire();
    void release();

    std::vector<AddressRange> user_devices_;
    const AddressRange* serving_cpu_ = nullptr;
    std::uint64_t requests_ = 0;
    std::uint64_t served_ = 0;
    sc_core::sc_event released_;
};

}  // namespace isovp
