// The devices of QEMU's Arm virt board that firmware needs: a GICv2, a PL011 UART and the generic timer.
#pragma once

#include <map>

#include "ip/core/interrupt_line.h"
#include "platform/soc/devices/register_device.h"
#include "platform/soc/devices/serial_queue.h"

namespace isovp::arm_virt {

/// The distributor, and from 0x10000 on the interface of one CPU. Every line is level-sensitive, every
/// interrupt is an IRQ, and all bits of a priority decide on preemption.
class Gic final : public RegisterDevice {
public:
    static constexpr unsigned interrupt_count = 288;

    Gic(const sc_core::sc_module_name& name, std::uint64_t size) : RegisterDevice(name, size, 4) {}

    void attach(unsigned id, InterruptLine line) { lines_[id] = std::move(line); }
    /// Its InterruptLine.
    Picoseconds irq_from(Picoseconds time) const;
    void reset() { state_ = {}; }

private:
    struct Interrupt {
        bool enabled = false;
        bool set_pending = false;  ///< by a write, not by its line
        bool active = false;
        std::uint8_t priority = 0;
    };
    struct State {
        std::array<Interrupt, interrupt_count> interrupts;
        std::vector<unsigned> enabled;
        std::vector<unsigned> running;  ///< acknowledged and not yet ended, the innermost last
        bool distributes = false;
        bool signals = false;
        std::uint8_t priority_mask = 0;
    };

    bool transfer(tlm::tlm_generic_payload& payload, bool for_debugger) override;
    std::uint32_t read(std::uint64_t offset, bool for_debugger);
    void write(std::uint64_t offset, std::uint32_t value);
    void write_bits(std::uint64_t offset, std::uint32_t value);
    Picoseconds pending_from(unsigned id, Picoseconds time) const;
    bool can_preempt(unsigned id) const;
    unsigned running_priority() const;
    unsigned most_urgent() const;

    std::map<unsigned, InterruptLine> lines_;
    State state_;
};

/// A byte leaves as soon as it is written.
class Pl011 final : public RegisterDevice {
public:
    Pl011(const sc_core::sc_module_name& name, std::uint64_t size, std::function<void(char)> transmit,
          SerialQueue& input);

    /// Its InterruptLine.
    Picoseconds interrupt_from(Picoseconds time) const;
    void reset();

private:
    bool takes(std::uint64_t /*offset*/, unsigned bytes) const override { return bytes <= 4; }
    std::uint32_t raw_interrupts() const;

    SerialQueue& input_;
    std::array<std::uint32_t, 6> settings_{};  ///< from the baud rate up to the mask of interrupts
    bool transmitted_ = false;
};

/// The physical and the virtual timer of EL1, which count the same time at 62.5 MHz.
class GenericTimer {
public:
    /// Returns whether the register is one of its own.
    bool access(unsigned number, std::uint64_t& value, bool write, Picoseconds now);
    /// The InterruptLine of the physical timer, 0, or of the virtual one, 1.
    Picoseconds interrupt_from(unsigned timer) const;

private:
    struct Comparator {
        std::uint64_t value = 0;
        unsigned control = 0;
    };
    std::array<Comparator, 2> timers_;
};

}  // namespace isovp::arm_virt
