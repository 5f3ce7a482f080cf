// Recognises numbers, identifiers and prefixes in text.
#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>

#include "platform/host/text/text.h"

namespace isovp {

/// Nothing unless all of the text is a number that the type can hold. An integer may name its `base`.
template <class Number, class... Base>
std::optional<Number> number_in(std::string_view text, Base... base) {
    Number value{};
    const char* end = text.data() + text.size();
    const auto [last, error] = std::from_chars(text.data(), end, value, base...);
    return error == std::errc() && last == end ? std::optional(value) : std::nullopt;
}

/// As in C and Verilog: letters, digits and `_`, with no digit first.
inline bool is_identifier(std::string_view text) {
    const auto is_allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
           std::all_of(text.begin(), text.end(), is_allowed);
}

inline bool starts_with_any(std::string_view text, const std::vector<std::string>& prefixes) {
    return std::any_of(prefixes.begin(), prefixes.end(),
                       [text](const std::string& prefix) { return starts_with(text, prefix); });
}

}  // namespace isovp
