// The board's address space. It is that of QEMU's virt board, with the coprocessor on its platform bus.
#pragma once

#include <array>

#include "ip/core/address_range.h"
#include "ip/fsm/registers.h"

namespace isovp::virt {

constexpr AddressRange finisher{"finisher", 0x00100000, 0x1000};
constexpr AddressRange clint{"clint", 0x02000000, 0x10000};
constexpr AddressRange coprocessor{"coprocessor", coprocessor_map::base, coprocessor_map::size};
constexpr AddressRange plic{"plic", 0x0c000000, 0x600000};
constexpr AddressRange uart{"uart", 0x10000000, 0x100};
constexpr AddressRange main_memory{"memory", 0x80000000, std::uint64_t{128} << 20};

inline constexpr std::array all = {finisher, clint, coprocessor, plic, uart, main_memory};

/// Devices of QEMU's virt board that this SoC does not have. A fault at one of them names it.
inline constexpr std::array<AddressRange, 5> only_on_qemu = {{{"real-time clock", 0x00101000, 0x1000},
                                                              {"virtio devices", 0x10001000, 0x8000},
                                                              {"fw_cfg device", 0x10100000, 0x18},
                                                              {"flash memory", 0x20000000, 0x4000000},
                                                              {"PCIe bus", 0x30000000, 0x10000000}}};

constexpr unsigned uart_interrupt = 10;

}  // namespace isovp::virt
