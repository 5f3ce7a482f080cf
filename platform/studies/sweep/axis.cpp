#include "platform/studies/sweep/axis.h"

#include <algorithm>
#include <filesystem>
#include <unordered_set>

#include "ip/core/error.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/scan.h"
#include "platform/host/text/text.h"
#include "platform/scenario/value_check.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

using Values = std::vector<Axis::Value>;

bool is_quote(char c) { return c == '"' || c == '\''; }

/// Text needs quotes only where `--set` would read it as something else.
Axis::Value value_of(const SettingValue& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr) return {toml_text(value), toml_text(value)};
    const bool bare = !text->empty() && trimmed(*text) == *text && printable(*text) == *text &&
                      text->find_first_of("\"'[") != 0;
    return {bare ? *text : toml_text(value), *text};
}

/// Where the first item ends. Quotes and brackets count only if the item starts with one, so "it's" is a
/// word.
std::size_t item_length(std::string_view list, const std::string& where) {
    const std::size_t start = list.find_first_not_of(" \t");
    if (start == std::string_view::npos || (!is_quote(list[start]) && list[start] != '['))
        return std::min(list.find(','), list.size());
    char quote = 0;
    int depth = 0;
    for (std::size_t i = start; i < list.size(); ++i) {
        const char c = list[i];
        if (quote == '"' && c == '\\') {
            ++i;
        } else if (quote != 0) {
            if (c == quote) quote = 0;
        } else if (is_quote(c)) {
            quote = c;
        } else if (c == '[' || c == ']') {
            depth += c == '[' ? 1 : -1;
        } else if (c == ',' && depth <= 0) {
            return i;
        }
    }
    if (quote == 0 && depth <= 0) return list.size();
    throw InputError("{}: {} leaves a {} open; close it", where, in_quotes(list),
                     quote != 0 ? "quote" : "bracket");
}

std::optional<std::int64_t> integer_of(std::string_view text) {
    return number_in<std::int64_t>(trimmed(text));
}

/// Also what was meant as one, but not a path such as ../a.elf.
bool is_range(std::string_view item) {
    return item.find("..") != std::string_view::npos && item.find('/') == std::string_view::npos &&
           item.find_first_of("0123456789-.") == 0;
}

void append_range(Values& values, std::string_view item, const std::string& where) {
    const std::size_t dots = item.find("..");
    const std::size_t colon = std::min(item.find(':', dots), item.size());
    const auto first = integer_of(item.substr(0, dots));
    const auto last = integer_of(item.substr(dots + 2, colon - dots - 2));
    const auto step = colon == item.size() ? 1 : integer_of(item.substr(colon + 1));
    if (!first || !last || !step || *first > *last || *step < 1) {
        throw InputError(
            "{}: {} is not a range; write rising integers, as in 1..8, or with a step, as in 100..400:50",
            where, in_quotes(item));
    }
    // Unsigned, since the distance may not fit the signed type.
    const auto start = static_cast<std::uint64_t>(*first);
    const std::uint64_t steps = (static_cast<std::uint64_t>(*last) - start) / *step;
    if (steps >= max_points || values.size() + steps >= max_points) {
        throw InputError(
            "{}: with {} there are more than the limit of {} points; shorten the range, or give it a step",
            where, in_quotes(item), with_commas(max_points));
    }
    for (std::uint64_t i = 0; i <= steps; ++i) {
        const std::string text = std::to_string(static_cast<std::int64_t>(start + i * *step));
        values.push_back({text, text});
    }
}

Axis::Value single_value(const std::string& item, const std::string& where) {
    if (item.empty()) throw InputError("{}: a value is missing; write a list such as 1,2,4 or 1..8", where);
    if (!is_utf8(item)) throw InputError("{}: a value is not UTF-8 text; type it again", where);
    if (!is_quote(item[0])) return {item, item};
    if (const auto text = parse_toml_value(item)) return value_of(*text);
    throw InputError("{}: {} is not one string of TOML; put all of the value in the quotes", where,
                     in_quotes(item));
}

Values checked(Values values, const std::string& where) {
    if (values.empty()) throw InputError("{}: the list is empty; give it a value, or remove it", where);
    std::unordered_set<std::string_view> seen(values.size());
    for (const Axis::Value& value : values) {
        if (!seen.insert(value.label).second)
            throw InputError("{}: {} is there twice; remove one of the two", where, in_quotes(value.label));
    }
    return values;
}

}  // namespace

Values parse_values(const std::string& list, const std::string& where) {
    Values values;
    for (std::size_t start = 0; start <= list.size();) {
        const std::string_view rest = std::string_view(list).substr(start);
        const std::size_t length = item_length(rest, where);
        const std::string item(trimmed(rest.substr(0, length)));
        if (is_range(item)) {
            append_range(values, item, where);
        } else {
            values.push_back(single_value(item, where));
        }
        start += length + 1;
    }
    return checked(std::move(values), where);
}

Values values_of(const Assignment& assignment, const std::string& where) {
    if (assignment.value && std::holds_alternative<std::string>(*assignment.value))
        return parse_values(std::get<std::string>(*assignment.value), where);
    Values values;
    for (const Assignment& item : assignment.items.value_or(std::vector{assignment})) {
        if (!item.value)
            throw InputError(
                "{}: no setting takes one of these values; write a list such as [1, 2, 4] or \"1..8\"",
                where);
        values.push_back(value_of(item.hexadecimal ? fmt::format("{:#x}", std::get<std::int64_t>(*item.value))
                                                   : *item.value));
    }
    return checked(std::move(values), where);
}

void anchor_paths(Axis& axis, const Setting& setting, const std::string& folder) {
    if (setting.type != Setting::Type::path && setting.type != Setting::Type::paths) return;
    const auto anchor = [&](std::string& path) {
        if (!match_name(path, setting.choices)) path = std::filesystem::path(folder) / path;
    };
    for (Axis::Value& value : axis.values) {
        std::optional<SettingValue> paths = value_from_command_line(setting, value.text);
        if (!paths) continue;
        if (auto* one = std::get_if<std::string>(&*paths)) anchor(*one);
        if (auto* many = std::get_if<Texts>(&*paths)) std::for_each(many->begin(), many->end(), anchor);
        value.text = value_of(*paths).text;
    }
}

}  // namespace isovp
