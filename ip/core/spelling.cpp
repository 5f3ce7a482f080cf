#include "ip/core/spelling.h"

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace isovp {
namespace {

constexpr std::size_t longest_quote = 80;
constexpr std::size_t longest_list = 12;

constexpr char32_t not_a_character = boost::locale::utf::illegal;

/// Removes the first character from a text that is not empty. Of a sequence that is not UTF-8, it removes a
/// byte.
char32_t take_character(std::string_view& text) {
    const char* next = text.data();
    const char32_t character = boost::locale::utf::utf_traits<char>::decode(next, text.data() + text.size());
    const bool valid = boost::locale::utf::is_valid_codepoint(character);
    text.remove_prefix(valid ? next - text.data() : 1);
    return valid ? character : not_a_character;
}

std::string with_question_marks(std::string_view text, bool (*unwanted)(char32_t)) {
    std::string result;
    while (!text.empty()) {
        const char* start = text.data();
        const char32_t character = take_character(text);
        if (character == not_a_character || unwanted(character)) {
            result += '?';
        } else {
            result.append(start, text.data());
        }
    }
    return result;
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return result;
}

std::string upper_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

bool starts_with(std::string_view text, std::string_view prefix) {
    return text.substr(0, prefix.size()) == prefix;
}

std::string joined(const std::vector<std::string>& names, std::string_view separator) {
    std::string result;
    for (const std::string& name : names) {
        if (&name != names.data()) result += separator;
        result += name;
    }
    return result;
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (take_character(text) == not_a_character) return false;
    }
    return true;
}

std::string as_utf8(std::string_view text) {
    return with_question_marks(text, [](char32_t /*character*/) { return false; });
}

std::string printable(std::string_view text) {
    return with_question_marks(text, [](char32_t c) { return c < ' ' || (c >= 0x7f && c < 0xa0); });
}

std::string_view first_characters(std::string_view text, std::size_t count) {
    std::string_view rest = text;
    for (; count != 0 && !rest.empty(); --count) take_character(rest);
    return text.substr(0, text.size() - rest.size());
}

std::string in_quotes(std::string_view text) {
    const std::string_view shown = first_characters(text, longest_quote);
    return "'" + printable(shown) + (shown.size() < text.size() ? "...'" : "'");
}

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
    const std::string typed = lower_case(name.substr(0, longest_quote));
    // A name that merely lacks its beginning or its end, as `frequency` for `frequency_mhz`, is one edit
    // away.
    const auto distance = [&](const std::string& candidate) -> std::size_t {
        const std::string known = lower_case(candidate);
        if (known != typed && typed.size() > 2 && known.find(typed) != std::string::npos) return 1;
        return edit_distance(typed, known);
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
