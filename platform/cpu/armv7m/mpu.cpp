#include "platform/cpu/armv7m/mpu.h"

#include <algorithm>

namespace isovp::cpu::armv7m {
namespace {

/// MPU_RBAR and MPU_RASR follow, and then three aliases of that pair.
enum MpuAddress : std::uint32_t {
    mpu_type = 0xe000ed90,
    mpu_ctrl = 0xe000ed94,
    mpu_rnr = 0xe000ed98,
    mpu_rbar = 0xe000ed9c
};

enum MpuControl : std::uint32_t { hfnmiena = 2, privdefena = 4 };

constexpr AddressRange address_space{"", 0, std::uint64_t{1} << 32};
constexpr std::uint32_t system_region_start = 0xe0000000;

bool is_base_register(std::uint32_t address) { return (address - mpu_rbar) % 8 == 0; }

/// The default map keeps code out of the peripherals' region, and out of all from the external devices' on.
bool allowed_by_default(std::uint32_t address, Mpu::Use use) {
    return use != Mpu::Use::execute || address < 0x40000000 ||
           (address >= 0x60000000 && address < 0xa0000000);
}

}  // namespace

unsigned Mpu::Region::size_log2() const { return std::max((attributes >> 1 & 31) + 1, 5U); }

// A region of 256 bytes or more has eight parts, each of which can be disabled.
bool Mpu::Region::contains(std::uint32_t address) const {
    if ((attributes & 1) == 0 || std::uint64_t{address ^ base} >> size_log2() != 0) return false;
    const std::uint32_t disabled_parts = attributes >> 8 & 0xff;
    return size_log2() < 8 || (disabled_parts >> (address >> (size_log2() - 3) & 7) & 1) == 0;
}

bool Mpu::Region::allows(Use use, bool privileged) const {
    const unsigned ap = attributes >> 24 & 7;
    const bool execute_never = (attributes >> 28 & 1) != 0;
    if (use == Use::write) return ap == 3 || (privileged && (ap == 1 || ap == 2));
    const bool readable = (ap & 2) != 0 || (privileged && (ap & 1) != 0);
    return readable && (use == Use::read || !execute_never);
}

bool Mpu::allows(std::uint32_t address, Use use, Requester requester) const {
    const bool applies = enabled() && (!requester.above_all_faults || (control_ & hfnmiena) != 0) &&
                         !private_peripherals.contains(address);
    if (!applies) return allowed_by_default(address, use);
    if (use == Use::execute && address >= system_region_start) return false;
    const auto region = std::find_if(regions_.rbegin(), regions_.rend(),
                                     [address](const Region& one) { return one.contains(address); });
    if (region != regions_.rend()) return region->allows(use, requester.privileged);
    return requester.privileged && (control_ & privdefena) != 0 && allowed_by_default(address, use);
}

// The rights change only at the ends of a region's parts, and at those of the default map's regions.
std::vector<AddressRange> Mpu::forbidden(Use use, bool privileged) const {
    std::vector<std::uint64_t> ends = {private_peripherals.last() + 1};
    const auto add_eighths = [&ends](std::uint64_t start, std::uint64_t size) {
        for (unsigned part = 0; part <= 8; ++part) ends.push_back(start + part * size / 8);
    };
    add_eighths(0, address_space.size);
    for (const Region& region : regions_) {
        const std::uint64_t size = std::uint64_t{1} << region.size_log2();
        add_eighths(region.base / size * size, size);
    }
    std::sort(ends.begin(), ends.end());

    std::vector<AddressRange> ranges;
    for (std::size_t i = 1; i < ends.size(); ++i) {
        const std::uint64_t start = ends[i - 1];
        if (start == ends[i] || allows(start, use, {privileged, /*above_all_faults=*/false})) continue;
        if (ranges.empty() || ranges.back().last() + 1 != start) ranges.push_back({"", start, 0});
        ranges.back().size += ends[i] - start;
    }
    return ranges;
}

std::uint32_t Mpu::read(std::uint32_t address) const {
    if (address == mpu_type) return regions_.size() << 8;
    if (address == mpu_ctrl) return control_;
    if (address == mpu_rnr) return selected_;
    const Region& region = regions_[selected_];
    return is_base_register(address) ? region.base | selected_ : region.attributes;
}

void Mpu::write(const RegisterWrite& write) {
    if (write.address == mpu_ctrl) write.into(control_, 7);
    if (write.address == mpu_rnr) write.into(selected_, 7);
    if (write.address < mpu_rbar) return;
    if (!is_base_register(write.address)) return write.into(regions_[selected_].attributes, 0x173fff3f);
    if (write.bit(4)) selected_ = write.value & 7;  // VALID: the write names its region
    write.into(regions_[selected_].base, ~31U);
}

bool MpuHistory::add(const Mpu& mpu, bool privileged) {
    constexpr std::size_t most_ranges = 64;
    bool grew = false;
    for (const Mpu::Use use : {Mpu::Use::read, Mpu::Use::write, Mpu::Use::execute}) {
        std::vector<AddressRange>& known = by_use_[static_cast<int>(use)];
        for (const AddressRange& range : mpu.forbidden(use, privileged)) {
            if (any_contains(known, range.start, range.size)) continue;
            known.push_back(range);
            if (known.size() > most_ranges) known = {address_space};
            grew = true;
        }
    }
    return grew;
}

}  // namespace isovp::cpu::armv7m
