// The syntax of a Liberty file: nested groups with attributes. What they mean is in cell_reader.h.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace isovp {

/// Its texts are views of the file's, without their quotes.
struct LibertyGroup {
    /// `name : value;`, `name (value, value);`, or a variable: `name = value;`.
    struct Attribute {
        std::string_view name;
        std::vector<std::string_view> values;
        std::string_view text;  ///< as it was written, without the semicolon
    };

    std::string_view type;
    std::vector<std::string_view> names;
    std::vector<Attribute> attributes;
    std::vector<LibertyGroup> groups;
    std::string_view file;
    unsigned line = 0;

    std::string_view name() const { return names.empty() ? std::string_view() : names.front(); }

    /// The last of that name; null if there is none.
    const Attribute* attribute(std::string_view attribute_name) const;

    /// The first of that type, and the one of that type and name; null if there is none.
    const LibertyGroup* group(std::string_view group_type) const;
    const LibertyGroup* group(std::string_view group_type, std::string_view group_name) const;

    /// An attribute's first value; empty if there is none.
    std::string_view value(std::string_view attribute_name) const;
    bool is_true(std::string_view attribute_name) const;

    /// Throws InputError with the group's place.
    [[noreturn]] void fail(const std::string& what) const;
};

/// A parsed file, with the files that it includes. It owns the texts that its groups view.
class LibertyFile {
public:
    /// Throws InputError, which starts with the path and the line.
    LibertyFile(std::string text, const std::string& path);
    LibertyFile(const LibertyFile&) = delete;
    LibertyFile& operator=(const LibertyFile&) = delete;

    const LibertyGroup& library() const { return library_; }
    const std::vector<std::string>& paths() const { return paths_; }
    std::string digest() const;

    /// The numbers of an attribute; none if the group lacks it. Throws InputError if one is malformed.
    std::vector<double> numbers(const LibertyGroup& group, std::string_view attribute) const;
    std::optional<double> number(const LibertyGroup& group, std::string_view attribute) const;

    /// `text` may name a variable.
    double to_number(std::string_view text, const LibertyGroup& group, std::string_view attribute) const;

private:
    class Parser;

    std::deque<std::string> texts_;
    std::deque<std::string> printable_paths_;
    std::vector<std::string> paths_;
    std::map<std::string_view, std::string_view> variables_;
    LibertyGroup library_;
};

/// The file may be gzipped. Throws InputError.
std::string read_liberty_text(const std::string& path);

/// The items of a list in quotes, as in `related_pin : "A B"`.
std::vector<std::string_view> list_items(std::string_view list);

}  // namespace isovp
