// Names as people type them: letter case, stray spaces, and the nearest valid name for a typo.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace isovp {

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
std::string_view trimmed(std::string_view text);
bool starts_with(std::string_view text, std::string_view prefix);
std::string joined(const std::vector<std::string>& names, std::string_view separator = ", ");

bool is_utf8(std::string_view text);

/// Bytes that are not UTF-8 become `?`. A report must be UTF-8, but paths and firmware's text need not be.
std::string as_utf8(std::string_view text);

/// Control characters become `?` too, so that a user's text cannot steer a terminal or break a line.
std::string printable(std::string_view text);

/// `?` for all but printable ASCII. Firmware's bytes need not be UTF-8, which a report must be.
constexpr char plain_ascii(char c) { return c >= ' ' && c <= '~' ? c : '?'; }

/// Never a part of a character.
std::string_view first_characters(std::string_view text, std::size_t count);

/// Printable, cut to a length that suits a message, and in single quotes.
std::string in_quotes(std::string_view text);

/// The entry of `names` that equals `name`; or else the first that does in another letter case.
std::optional<std::string> match_name(std::string_view name, const std::vector<std::string>& names);

/// The fewest insertions, deletions and replacements that make one text of the other.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// The entry that the fewest edits make of `name`. Needs at least one entry.
std::string nearest_name(std::string_view name, const std::vector<std::string>& names);

/// The end of a message about an unknown name: the nearest valid one, and all of them if they are few.
std::string suggestion(std::string_view name, const std::vector<std::string>& names);

}  // namespace isovp
