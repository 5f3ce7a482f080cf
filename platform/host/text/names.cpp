#include "platform/host/text/names.h"

#include <algorithm>
#include <numeric>

#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

constexpr std::size_t longest_compared = 80;
constexpr std::size_t longest_list = 12;

}  // namespace

std::optional<std::string> match_name(std::string_view name, const std::vector<std::string>& names) {
    if (const auto exact = std::find(names.begin(), names.end(), trimmed(name)); exact != names.end())
        return *exact;
    const std::string wanted = lower_case(trimmed(name));
    for (const std::string& candidate : names) {
        if (lower_case(candidate) == wanted) return candidate;
    }
    return std::nullopt;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replace = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

std::string nearest_name(std::string_view name, const std::vector<std::string>& names) {
    const std::string typed = lower_case(name.substr(0, longest_compared));
    // A name that merely lacks its beginning or its end, as `frequency` for `frequency_mhz`, is one edit
    // away. Of several such, the one that lacks the least comes first.
    const auto distance = [&](const std::string& candidate) {
        const std::string known = lower_case(candidate);
        const std::size_t edits = edit_distance(typed, known);
        const bool is_part = known != typed && typed.size() > 2 && known.find(typed) != std::string::npos;
        return std::pair(is_part ? 1 : edits, edits);
    };
    return *std::min_element(names.begin(), names.end(),
                             [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
}

std::string suggestion(std::string_view name, const std::vector<std::string>& names) {
    if (names.empty()) return "there are none";
    if (names.size() == 1) return "the only choice is " + in_quotes(names[0]);
    const std::string question = "did you mean " + in_quotes(nearest_name(name, names)) + "?";
    return names.size() > longest_list ? question : question + " The choices are " + joined(names);
}

}  // namespace isovp
