// A stretch of the address space.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

namespace isovp {

struct AddressRange {
    std::string_view name;
    std::uint64_t start;
    std::uint64_t size;

    constexpr std::uint64_t last() const { return start + size - 1; }

    constexpr bool contains(std::uint64_t address, std::uint64_t length = 1) const {
        return address - start < size && length <= size - (address - start);
    }

    constexpr bool overlaps(const AddressRange& other) const {
        return contains(other.start) || other.contains(start);
    }
};

inline bool any_contains(const std::vector<AddressRange>& ranges, std::uint64_t address,
                         std::uint64_t length = 1) {
    return std::any_of(ranges.begin(), ranges.end(),
                       [=](const AddressRange& range) { return range.contains(address, length); });
}

}  // namespace isovp
