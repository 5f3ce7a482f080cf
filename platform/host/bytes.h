// Byte strings as hex text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace isovp {

using Bytes = std::vector<std::uint8_t>;
using NamedBytes = std::vector<std::pair<std::string, Bytes>>;

/// Lower case, bytes in order.
std::string hex_of(const Bytes& bytes);

/// Nothing unless the text is pairs of hex digits, in either case.
std::optional<Bytes> bytes_of_hex(std::string_view text);

}  // namespace isovp
