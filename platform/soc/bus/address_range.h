// A stretch of the address space.
#pragma once

#include <cstdint>
#include <string_view>

namespace isovp {

struct AddressRange {
    std::string_view name;
    std::uint64_t start;
    std::uint64_t size;

    constexpr std::uint64_t last() const { return start + size - 1; }

    constexpr bool contains(std::uint64_t address, std::uint64_t length = 1) const {
        return address - start < size && length <= size - (address - start);
    }
};

}  // namespace isovp
