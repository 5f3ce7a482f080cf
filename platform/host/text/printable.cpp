#include "platform/host/text/printable.h"

#include <boost/locale/utf.hpp>

namespace isovp {
namespace {

constexpr std::size_t longest_quote = 80;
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

}  // namespace isovp
