// Runs with a device of tests/devices on the bus.
#pragma once

#include "tests/support/cross.h"

namespace isovp::testing {

inline const std::string test_devices = ISOVP_BUILD "/tests/test_devices.so";

inline Words with_device(Words more = {}) {
    more.insert(more.begin(), {"device.mine.library=" + test_devices, "device.mine.address=0x70000000",
                               "device.mine.size=0x100", "simulation.max_time_s=0.01"});
    return more;
}

/// RISC-V firmware with the device's address in s0. It passes if it gets to its end.
inline std::string device_firmware(const Scratch& scratch, const std::string& body) {
    return cross_compile(
        scratch, "main.S",
        ".option norelax\n.global _start\n_start: li s0, 0x70000000\n" + body +
            "\nli t0, 0x100000\nli t1, 0x5555\nsw t1, 0(t0)\nfail: unimp\n.balign 8\ncount: .zero 16\n",
        64, bare);
}

}  // namespace isovp::testing
