#include "platform/host/bytes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

namespace isovp {

std::string hex_of(const Bytes& bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

std::optional<Bytes> bytes_of_hex(std::string_view text) {
    if (text.size() % 2 != 0) return std::nullopt;
    Bytes bytes(text.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char* digits = &text[2 * i];
        if (std::from_chars(digits, digits + 2, bytes[i], 16).ptr != digits + 2) return std::nullopt;
    }
    return bytes;
}

}  // namespace isovp
