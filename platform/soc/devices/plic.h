// The platform-level interrupt controller. A source is pending while its line is high and it is not claimed.
//
// Context 0 interrupts the CPU. Context 1 is that of supervisor mode on QEMU's virt board: its registers
// work, since start-up code often sets them, but it interrupts nothing.
#pragma once

#include <bitset>

#include "ip/core/interrupt_line.h"
#include "platform/soc/devices/register_device.h"

namespace isovp {

class Plic final : public RegisterDevice {
public:
    static constexpr unsigned sources = 96;  ///< source 0 stands for none

    explicit Plic(const sc_core::sc_module_name& name);

    void attach(unsigned source, InterruptLine line) { lines_[source] = std::move(line); }

    /// Its InterruptLine.
    Picoseconds external_from(Picoseconds time);

    void reset();

private:
    struct Context {
        std::array<std::uint32_t, sources / 32> enabled{};
        std::uint32_t threshold = 0;

        bool enables(unsigned source) const { return (enabled[source / 32] >> source % 32 & 1) != 0; }
    };

    void add_context(unsigned number);
    bool pending(unsigned source) const;
    unsigned most_urgent(const Context& context) const;

    std::map<unsigned, InterruptLine> lines_;
    std::array<std::uint32_t, sources> priorities_{};
    std::array<Context, 2> contexts_{};
    std::bitset<sources> claimed_;
};

}  // namespace isovp
