// The syntax of a Liberty file: nested groups with attributes. What they mean is in cell_library.h.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace isovp {

/// Its texts are views of the file's, without their quotes.
struct LibertyGroup {
    /// Both `name : value;` and `name (value, value);`.
    struct Attribute {
        std::string_view name;
        std::vector<std::string_view> values;
    };

    std::string_view type;
    std::vector<std::string_view> names;
    std::vector<Attribute> attributes;
    std::vector<LibertyGroup> groups;
    std::string_view text;  ///< from its type to its closing brace
    unsigned line = 0;

    std::string_view name() const { return names.empty() ? std::string_view() : names.front(); }

    /// The first of that name or type; null if there is none.
    const Attribute* attribute(std::string_view attribute_name) const;
    const LibertyGroup* group(std::string_view group_type) const;

    /// An attribute's first value; empty if there is none.
    std::string_view value(std::string_view attribute_name) const;
};

/// The group `library`. `text` must outlive it. Throws InputError, which starts with `file` and the line.
LibertyGroup parse_liberty(std::string_view text, const std::string& file);

}  // namespace isovp
