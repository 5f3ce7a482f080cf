#include "platform/scenario/toml_file.h"

#include <toml++/toml.h>

#include <algorithm>
#include <map>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/host/tool.h"
#include "platform/scenario/settings.h"

namespace isovp {
namespace {

// The parser walks the parts of a dotted key by recursion, and searches the tables so far for each.
constexpr unsigned max_key_parts = 16;
constexpr unsigned max_parts_in_all = 20'000;
constexpr unsigned max_table_depth = 4;

template <class Item>
std::optional<SettingValue> list_of(const toml::array& array) {
    std::vector<Item> items;
    for (const toml::node& node : array) {
        if (!node.is<Item>()) return std::nullopt;
        items.push_back(node.ref<Item>());
    }
    return items;
}

std::optional<SettingValue> value_of(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* integer = node.as_integer()) return integer->get();
    if (const auto* number = node.as_floating_point()) return number->get();
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* array = node.as_array()) {
        return array->empty() || array->front().is_integer() ? list_of<std::int64_t>(*array)
                                                             : list_of<std::string>(*array);
    }
    return std::nullopt;
}

Assignment assignment_of(const std::string& key, const toml::node& node, const std::string& origin) {
    const bool hexadecimal =
        node.is_integer() && node.as_integer()->flags() == toml::value_flags::format_as_hexadecimal;
    return {key, value_of(node), origin, node.is_table(), hexadecimal};
}

using ByLine = std::multimap<toml::source_index, Assignment>;

void flatten(const toml::table& table, const std::string& prefix, const std::string& name, unsigned depth,
             ByLine& result) {
    for (const auto& [key, node] : table) {
        const std::string dotted = normal_key(prefix + std::string(trimmed(key.str())));
        const toml::table* inner = node.as_table();
        if (inner != nullptr && !inner->empty() && depth < max_table_depth) {
            flatten(*inner, dotted + ".", name, depth + 1, result);
            continue;
        }
        const toml::source_index line = key.source().begin.line;
        Assignment assignment = assignment_of(dotted, node, fmt::format("{}:{}", name, line));
        if (const toml::array* array = node.as_array(); array != nullptr && starts_with(dotted, "sweep.")) {
            assignment.items.emplace();
            for (const toml::node& item : *array) assignment.items->push_back(assignment_of("", item, ""));
        }
        result.emplace(line, std::move(assignment));
    }
}

/// The length of the string or comment that `text` starts with; else 1.
std::size_t token_length(std::string_view text) {
    const char first = text[0];
    if (first == '#') return std::min(text.find('\n'), text.size());
    if (first != '"' && first != '\'') return 1;
    const std::string triple(3, first);
    const std::string_view closer = text.substr(0, starts_with(text, triple) ? 3 : 1);
    std::size_t end = closer.size();
    while (end < text.size() && !starts_with(text.substr(end), closer))
        end += first == '"' && text[end] == '\\' ? 2 : 1;
    end += closer.size();
    // Up to two quotes may stand just before the three that close a string of several lines.
    for (int extra = 0; closer.size() == 3 && extra < 2 && end < text.size() && text[end] == first; ++extra)
        ++end;
    return std::min(end, text.size());
}

/// Outside strings and comments, a key is what stands before `=`, or in the brackets of a section.
void check_keys(std::string_view text, const std::string& name) {
    unsigned parts = 1;
    unsigned parts_in_all = 0;
    int open_brackets = 0;
    bool in_value = false;
    for (std::size_t at = 0; at < text.size(); at += token_length(text.substr(at))) {
        const char c = text[at];
        if (c == '.') ++parts;
        if (c == '=' || (c == ']' && !in_value)) parts_in_all += parts;
        if (parts > max_key_parts || parts_in_all > max_parts_in_all) {
            throw InputError(
                "{}:{}: {}", name, 1 + std::count(text.begin(), text.begin() + at, '\n'),
                parts > max_key_parts
                    ? fmt::format("a key may have at most {} parts; put text in quotes", max_key_parts)
                    : fmt::format("the keys may have at most {} parts in all; remove some",
                                  max_parts_in_all));
        }
        open_brackets += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
        if (c == '=') in_value = true;
        if (c == '\n' && open_brackets <= 0) in_value = false;
        if (c == '=' || c == ',' || c == ']' || c == '\n') parts = 1;
    }
}

toml::table parse(std::string_view text, const std::string& name) {
    check_keys(text, name);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const auto [number, column] = error.source().begin;
        const std::vector<std::string> lines = lines_of(std::string(text));
        throw InputError("{}:{}:{}: this is not valid TOML: {}, in {}. {}", name, number, column,
                         printable(error.description()),
                         in_quotes(number - 1 < lines.size() ? lines[number - 1] : ""),
                         is_utf8(text) ? "A line reads [section] or key = value, with text in straight quotes"
                                       : "Save the file as UTF-8");
    }
}

}  // namespace

std::vector<Assignment> parse_toml(std::string_view text, const std::string& name) {
    ByLine by_line;
    flatten(parse(text, name), "", name, 0, by_line);
    std::vector<Assignment> assignments;
    std::map<std::string, std::string> seen;
    for (auto& [line, assignment] : by_line) {
        const auto [earlier, is_new] = seen.emplace(assignment.key, assignment.origin);
        if (!is_new) {
            throw InputError("{}: {} is already set at {}; remove one of the two", assignment.origin,
                             in_quotes(assignment.key), earlier->second);
        }
        assignments.push_back(std::move(assignment));
    }
    return assignments;
}

std::optional<SettingValue> parse_toml_value(const std::string& text) {
    try {
        const toml::table table = parse("value = " + text, "");
        return table.size() == 1 ? value_of(*table.get("value")) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace isovp
