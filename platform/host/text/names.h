// Names as people type them: in any letter case, and with the nearest valid name for a typing error.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace isovp {

/// The entry of `names` that equals `name`; or else the first that does in another letter case.
std::optional<std::string> match_name(std::string_view name, const std::vector<std::string>& names);

/// The fewest insertions, deletions and replacements that make one text of the other.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// The entry that the fewest edits make of `name`. Needs at least one entry.
std::string nearest_name(std::string_view name, const std::vector<std::string>& names);

/// The end of a message about an unknown name: the nearest valid one, and all of them if they are few.
std::string suggestion(std::string_view name, const std::vector<std::string>& names);

}  // namespace isovp
