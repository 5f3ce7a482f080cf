// Users' text, made safe for messages and reports.
#pragma once

#include <string>
#include <string_view>

namespace isovp {

bool is_utf8(std::string_view text);

/// Bytes that are not UTF-8 become `?`. A report must be UTF-8, but paths and firmware's text need not be.
std::string as_utf8(std::string_view text);

/// Control characters become `?` too, so that a user's text cannot steer a terminal or break a line.
std::string printable(std::string_view text);

/// Never a part of a character.
std::string_view first_characters(std::string_view text, std::size_t count);

/// Printable, cut to a length that suits a message, and in single quotes.
std::string in_quotes(std::string_view text);

}  // namespace isovp
