// Reads the JSON files that users give: known answers and reports.
#pragma once

#include <boost/json/value.hpp>

#include <string>
#include <string_view>

namespace isovp {

/// It takes comments, trailing commas and text that is not UTF-8. Throws InputError, which names the line, if
/// the text is not JSON, or if an object has a key twice: a parser would keep only one of the two values.
/// `advice` ends the message about text that is not JSON.
boost::json::value parse_json(std::string_view text, const std::string& name, std::string_view advice);

}  // namespace isovp
