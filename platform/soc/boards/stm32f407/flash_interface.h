// The flash's registers. ACR sets the wait states and the accelerator. The flash stays locked.
#pragma once

#include "platform/soc/boards/stm32f407/peripheral.h"

namespace isovp::stm32f407 {

class FlashInterface final : public Peripheral {
public:
    /// ACR starts as `first_control`. `set_control` gets each value that is written to it.
    FlashInterface(const sc_core::sc_module_name& name, const Place& place, Chip& chip,
                   std::uint32_t first_control, const std::function<void(std::uint32_t)>& set_control)
        : Peripheral(name, place, chip) {
        const auto refuse_unlocking = [&chip](const Write&) {
            chip.refuse(
                "the firmware unlocks the flash to program it. The STM32F407 has that in its flash "
                "interface, but isovp lacks it; keep the data in RAM");
        };
        add_registers({
            {"ACR", 0x00, 0x1f07, first_control, &control_,
             [this, set_control](const Write&) { set_control(control_); }},
            {"KEYR", 0x04, 0, 0, nullptr, refuse_unlocking},
            {"OPTKEYR", 0x08, 0, 0, nullptr, refuse_unlocking},
            {"SR", 0x0c, 0},
            {"CR", 0x10, 0, 0x80000000},
            {"OPTCR", 0x14, 0, 0x0fffaaed},
        });
    }

private:
    std::uint32_t control_ = 0;
};

}  // namespace isovp::stm32f407
