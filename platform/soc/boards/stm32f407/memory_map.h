// The address space of an STM32F407, with the coprocessor on its external bus.
#pragma once

#include <array>

#include "ip/core/address_range.h"
#include "ip/fsm/registers.h"

namespace isovp::stm32f407 {

constexpr AddressRange boot_alias{"flash_alias", 0x00000000, 0x100000};
constexpr AddressRange flash{"flash", 0x08000000, 0x100000};
constexpr AddressRange core_coupled{"ccm", 0x10000000, 0x10000};
constexpr AddressRange sram{"sram", 0x20000000, 0x20000};
constexpr AddressRange usart2{"usart2", 0x40004400, 0x400};
constexpr AddressRange power{"pwr", 0x40007000, 0x400};
constexpr AddressRange gpio{"gpio", 0x40020000, 0x2400};
constexpr AddressRange rcc{"rcc", 0x40023800, 0x400};
constexpr AddressRange flash_interface{"flash_interface", 0x40023c00, 0x400};
constexpr AddressRange rng{"rng", 0x50060800, 0x400};
constexpr AddressRange coprocessor{"coprocessor", 0x60000000, coprocessor_map::size};

inline constexpr std::array all = {boot_alias, flash, core_coupled,    sram, usart2,     power,
                                   gpio,       rcc,   flash_interface, rng,  coprocessor};

/// Parts of the chip that this SoC does not have. A fault at one of them names it.
inline constexpr std::array<AddressRange, 11> left_out = {
    {{"system memory and option bytes", 0x1fff0000, 0x10000},
     {"bit-band alias of the SRAM", 0x22000000, 0x2000000},
     {"timers and watchdogs", 0x40000000, 0x3400},
     {"other serial ports", 0x40004800, 0x2400},
     {"advanced timers", 0x40010000, 0x800},
     {"USART1 and USART6", 0x40011000, 0x800},
     {"ADCs", 0x40012000, 0x400},
     {"SYSCFG and EXTI", 0x40013800, 0x800},
     {"CRC unit", 0x40023000, 0x400},
     {"DMA controllers", 0x40026000, 0x800},
     {"bit-band alias of the peripherals", 0x42000000, 0x2000000}}};

constexpr unsigned usart2_interrupt = 38;
constexpr unsigned coprocessor_interrupt = 48;  ///< that of the external bus

}  // namespace isovp::stm32f407
