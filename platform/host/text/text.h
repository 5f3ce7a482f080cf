// Small operations on text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace isovp {

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
std::string_view trimmed(std::string_view text);
bool starts_with(std::string_view text, std::string_view prefix);

/// The parts between any of the separators. None is empty.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

std::string joined(const std::vector<std::string>& names, std::string_view separator = ", ");

}  // namespace isovp
