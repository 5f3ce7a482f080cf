// JSON as a person can read it: indented, with numbers in their usual spelling.
#pragma once

#include <boost/json/value.hpp>

#include <string>

namespace isovp {

constexpr int json_schema = 1;

std::string json_text(const boost::json::value& value);

}  // namespace isovp
