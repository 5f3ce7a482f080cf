// Reads JSON: known answers, reports, and the files of a sweep.
#pragma once

#include <boost/json/value_to.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace isovp {

/// It takes comments, trailing commas and text that is not UTF-8, and gives each number to its last bit.
/// Throws InputError, which names the line, if the text is not JSON, or if an object has a key twice: a
/// parser would keep only one of the two values. `advice` ends the message about text that is not JSON.
boost::json::value parse_json(std::string_view text, const std::string& name, std::string_view advice);

/// Null if the text is not JSON.
boost::json::value json_or_null(std::string_view text);

/// The field at a JSON pointer, such as "/energy_j/total". Nothing if it is missing, or is no T.
template <class T>
std::optional<T> field_at(const boost::json::value& root, std::string_view pointer) {
    boost::system::error_code error;
    const boost::json::value* field = root.find_pointer(pointer, error);
    if (field == nullptr) return std::nullopt;
    const auto result = boost::json::try_value_to<T>(*field);
    return result ? std::optional(*result) : std::nullopt;
}

}  // namespace isovp
