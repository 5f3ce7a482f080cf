#include "platform/views/csv.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>

#include "platform/host/text/text.h"

namespace isovp {
namespace {

bool is_formula(std::string_view cell) {
    const std::string_view text = trimmed(cell);
    const bool negative_number = text.size() > 1 && text[0] == '-' &&
                                 text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
    return text.find_first_of("=+-@") == 0 && !negative_number;
}

std::string csv_cell(const std::string& cell) {
    std::string text = is_formula(cell) ? "'" + cell : cell;
    if (text.find_first_of("\",;\t\r\n") == std::string::npos && trimmed(text).size() == text.size())
        return text;
    return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

}  // namespace

std::string csv_line(const std::vector<std::string>& cells) {
    std::vector<std::string> texts(cells.size());
    std::transform(cells.begin(), cells.end(), texts.begin(), csv_cell);
    return joined(texts, ",") + "\n";
}

}  // namespace isovp
