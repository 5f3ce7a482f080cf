// The memory protection unit, with eight regions, and the default memory map behind it.
#pragma once

#include <array>
#include <vector>

#include "ip/core/address_range.h"
#include "platform/cpu/armv7m/register_write.h"

namespace isovp::cpu::armv7m {

/// The core's own registers, and those that the chip's maker adds.
constexpr AddressRange private_peripherals{"system control", 0xe0000000, 0x100000};

class Mpu {
public:
    static constexpr AddressRange registers{"MPU", 0xe000ed90, 0x2c};

    enum class Use { read, write, execute };

    struct Requester {
        bool privileged;
        bool above_all_faults;  ///< it runs at a negative priority
    };

    bool enabled() const { return (control_ & 1) != 0; }
    bool allows(std::uint32_t address, Use use, Requester requester) const;

    /// All that `allows` refuses to ordinary code of that privilege.
    std::vector<AddressRange> forbidden(Use use, bool privileged) const;

    std::uint32_t read(std::uint32_t address) const;
    void write(const RegisterWrite& write);

private:
    struct Region {
        std::uint32_t base = 0;
        std::uint32_t attributes = 0;  ///< MPU_RASR

        unsigned size_log2() const;
        bool contains(std::uint32_t address) const;
        bool allows(Use use, bool privileged) const;
    };

    std::uint32_t control_ = 0;
    std::uint32_t selected_ = 0;
    std::array<Region, 8> regions_;
};

/// All that the MPU has ever forbidden. The core asks it only there, and runs at full speed elsewhere. Since
/// this only grows, an operating system that changes the regions for each task soon stops changing it.
class MpuHistory {
public:
    /// With the default map's limits on code.
    MpuHistory() { add(Mpu(), /*privileged=*/true); }

    /// Returns whether that is anything new.
    bool add(const Mpu& mpu, bool privileged);

    const std::vector<AddressRange>& forbidden(Mpu::Use use) const { return by_use_[static_cast<int>(use)]; }

private:
    std::array<std::vector<AddressRange>, 3> by_use_;
};

}  // namespace isovp::cpu::armv7m
