#include "platform/scenario/encoding.h"

#include <algorithm>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

Bytes encode_array(const Integers& items, const std::string& where) {
    Bytes bytes;
    for (const std::int64_t item : items) {
        if (item < -128 || item > 127) {
            throw InputError("{}: entry {} is {}, but a signed byte is from -128 to 127", where, bytes.size(),
                             item);
        }
        bytes.push_back(static_cast<std::uint8_t>(item));
    }
    return bytes;
}

Bytes encode_text(std::string text, std::size_t size, const std::string& where) {
    text.erase(std::remove_if(text.begin(), text.end(),
                              [](unsigned char c) { return std::isspace(c) != 0 || c == '_'; }),
               text.end());
    const bool integer = starts_with(text, "0x") || starts_with(text, "0X");
    if (integer) text.erase(0, 2);
    const std::size_t stray = text.find_first_not_of("0123456789abcdefABCDEF");
    if (stray != std::string::npos || (integer && text.empty())) {
        throw InputError("{}: expected hex digits, but found {}", where,
                         in_quotes(text.substr(std::min(stray, text.size()), 12)));
    }
    std::optional<Bytes> bytes = bytes_of_hex(integer && text.size() % 2 != 0 ? "0" + text : text);
    if (!bytes) {
        throw InputError("{}: expected {} bytes, which is {} hex digits, but found {} digits", where, size,
                         2 * size, text.size());
    }
    if (!integer) return *bytes;
    std::reverse(bytes->begin(), bytes->end());
    while (!bytes->empty() && bytes->back() == 0) bytes->pop_back();
    if (bytes->size() > size) {
        throw InputError("{}: the integer needs {} bytes, but the variable has only {}", where, bytes->size(),
                         size);
    }
    bytes->resize(size);
    return *bytes;
}

}  // namespace

Bytes encode_value(const SettingValue& value, std::size_t size, const std::string& where) {
    const auto* items = std::get_if<Integers>(&value);
    Bytes bytes = items != nullptr ? encode_array(*items, where)
                                   : encode_text(std::get<std::string>(value), size, where);
    if (bytes.size() != size) {
        throw InputError("{}: expected {} {}, but found {}", where, size,
                         items != nullptr ? "entries" : "bytes", bytes.size());
    }
    return bytes;
}

}  // namespace isovp
