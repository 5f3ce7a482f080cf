// Reads TOML as a flat list of keys and values, for scenarios and technologies.
#pragma once

#include "platform/scenario/setting.h"

namespace isovp {

constexpr std::size_t max_toml_bytes = std::size_t{4} << 20;

struct Assignment {
    std::string key;  ///< dotted, as `normal_key` gives it

    /// Nothing for what no setting takes: a date, a mixed or nested array, an empty table.
    std::optional<SettingValue> value;
    std::string origin;
    bool empty_table = false;
    bool hexadecimal = false;  ///< an integer that was written with 0x

    /// For an array in [sweep], whose items may be of any type: the value of each.
    std::optional<std::vector<Assignment>> items = {};
};

/// In the order of the file's lines. `name` is the file's in messages.
std::vector<Assignment> parse_toml(std::string_view text, const std::string& name);

/// One value, as it stands after the `=`. Nothing if it is not TOML, or nothing that a setting takes.
std::optional<SettingValue> parse_toml_value(const std::string& text);

}  // namespace isovp
