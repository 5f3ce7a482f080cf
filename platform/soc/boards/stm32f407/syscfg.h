// SYSCFG, which connects a port to each line of the EXTI.
#pragma once

#include "platform/soc/boards/stm32f407/peripheral.h"

namespace isovp::stm32f407 {

class Syscfg final : public Peripheral {
public:
    Syscfg(const sc_core::sc_module_name& name, const Place& place, Chip& chip)
        : Peripheral(name, place, chip) {
        const auto refuse_remapping = [&chip](const Write& write) {
            if ((write.data & 3) == 0) return;
            chip.refuse(
                "the firmware maps another memory to address 0. The STM32F407 has that in SYSCFG_MEMRMP, but "
                "isovp lacks it; move the vector table with VTOR");
        };
        const auto compensation_and_ready = [this] { return compensation_ | compensation_ << 8; };
        add_registers({
            {"MEMRMP", 0x00, 0, 0, nullptr, refuse_remapping},
            {"PMC", 0x04, 1U << 23},
            {"EXTICR1", 0x08, 0xffff, 0, ports_.data()},
            {"EXTICR2", 0x0c, 0xffff, 0, &ports_[1]},
            {"EXTICR3", 0x10, 0xffff, 0, &ports_[2]},
            {"EXTICR4", 0x14, 0xffff, 0, &ports_[3]},
            {"CMPCR", 0x20, 1, 0, &compensation_, {}, compensation_and_ready},
        });
    }

    /// The lines, of the first 16, that are connected to this port. A is 0.
    std::uint32_t lines_of(unsigned port) const {
        std::uint32_t lines = 0;
        for (unsigned line = 0; line < 16; ++line) {
            if ((ports_[line / 4] >> 4 * (line % 4) & 15) == port) lines |= 1U << line;
        }
        return lines;
    }

private:
    std::array<std::uint32_t, 4> ports_{};
    std::uint32_t compensation_ = 0;
};

}  // namespace isovp::stm32f407
