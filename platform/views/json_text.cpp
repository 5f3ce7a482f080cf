#include "platform/views/json_text.h"

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "platform/host/text/printable.h"

namespace isovp {
namespace {

namespace json = boost::json;

void append(std::string& text, const json::value& value, std::size_t indent);

/// A list of numbers or names, or a record inside a list, keeps to one line.
template <class Items, class Append>
void append_items(std::string& text, const Items& items, std::string_view brackets, bool one_line,
                  std::size_t indent, Append append_item) {
    text += brackets[0];
    bool first = true;
    for (const auto& item : items) {
        if (!std::exchange(first, false)) text += one_line ? ", " : ",";
        if (!one_line) text += "\n" + std::string(indent + 2, ' ');
        append_item(item);
    }
    if (!one_line && !first) text += "\n" + std::string(indent, ' ');
    text += brackets[1];
}

void append_object(std::string& text, const json::object& object, bool one_line, std::size_t indent) {
    append_items(text, object, "{}", one_line, indent, [&](const json::key_value_pair& member) {
        text += json::serialize(member.key()) + ": ";
        append(text, member.value(), indent + 2);
    });
}

void append(std::string& text, const json::value& value, std::size_t indent) {
    if (const json::object* object = value.if_object()) {
        append_object(text, *object, false, indent);
    } else if (const json::array* array = value.if_array()) {
        const bool flat =
            std::all_of(array->begin(), array->end(), [](const json::value& v) { return v.is_primitive(); });
        append_items(text, *array, "[]", flat, indent, [&](const json::value& item) {
            if (item.is_object()) {
                append_object(text, item.get_object(), true, indent + 2);
            } else {
                append(text, item, indent + 2);
            }
        });
    } else if (value.is_double()) {
        const std::string digits = fmt::to_string(value.get_double());
        text += digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
    } else if (value.is_string()) {
        text += json::serialize(json::string(as_utf8(value.get_string())));
    } else {
        text += json::serialize(value);
    }
}

}  // namespace

std::string json_text(const json::value& value) {
    std::string text;
    append(text, value, 0);
    return text + "\n";
}

}  // namespace isovp
