// What the two checks say of a mark that they cannot follow.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace isovp {

inline std::string stray_mark(std::uint64_t address, std::uint64_t size) {
    return fmt::format(
        "ISOVP_SECRET marks {} bytes at {:#x}, which do not all lie in main memory or in slots; check its "
        "arguments",
        size, address);
}

}  // namespace isovp
