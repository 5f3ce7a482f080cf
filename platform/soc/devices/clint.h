// The core-local interruptor: a timer of 10 MHz, and the software interrupt.
#pragma once

#include "platform/soc/devices/register_device.h"

namespace isovp {

class Clint final : public RegisterDevice {
public:
    explicit Clint(const sc_core::sc_module_name& name);

    std::uint64_t mtime(Picoseconds time) const;

    /// Its two InterruptLines.
    Picoseconds software_from(Picoseconds time) const { return msip_ ? time : never; }
    Picoseconds timer_from(Picoseconds time) const;

    void reset();

private:
    bool takes(std::uint64_t offset, unsigned bytes) const override;
    void add_halves(Register low, const std::function<std::uint64_t()>& read,
                    const std::function<void(std::uint64_t)>& write);

    bool msip_ = false;
    std::uint64_t mtimecmp_ = 0;  ///< as on QEMU, so the timer is pending from the start
    std::uint64_t mtime_offset_ = 0;
};

}  // namespace isovp
