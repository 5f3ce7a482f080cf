#include "platform/host/text/printable.h"

#include <boost/locale/utf.hpp>
#include <fmt/format.h>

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

/// `substitute` gives what stands in a character's place, or nothing to keep it.
std::string with_substitutes(std::string_view text, std::string (*substitute)(char32_t)) {
    std::string result;
    while (!text.empty()) {
        const char* start = text.data();
        const char32_t character = take_character(text);
        const std::string other = character == not_a_character ? "?" : substitute(character);
        result += other.empty() ? std::string_view(start, text.data() - start) : other;
    }
    return result;
}

std::string instead_of_control(char32_t c) { return c < ' ' || (c >= 0x7f && c < 0xa0) ? "?" : ""; }

/// Text that is copied from a web page or a PDF has spaces that look like ordinary ones, or have no width.
std::string instead_of_invisible(char32_t c) {
    const bool is_invisible = c == 0xa0 || c == 0xad || (c >= 0x2000 && c <= 0x200f) ||
                              (c >= 0x2028 && c <= 0x202f) || c == 0x2060 || c == 0x3000 || c == 0xfeff;
    return is_invisible ? fmt::format("<U+{:04X}>", std::uint32_t{c}) : instead_of_control(c);
}

}  // namespace

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (take_character(text) == not_a_character) return false;
    }
    return true;
}

std::string as_utf8(std::string_view text) {
    return with_substitutes(text, [](char32_t /*character*/) { return std::string(); });
}

std::string printable(std::string_view text) { return with_substitutes(text, instead_of_control); }

std::string_view first_characters(std::string_view text, std::size_t count) {
    std::string_view rest = text;
    for (; count != 0 && !rest.empty(); --count) take_character(rest);
    return text.substr(0, text.size() - rest.size());
}

std::string in_quotes(std::string_view text) {
    const std::string_view shown = first_characters(text, longest_quote);
    return "'" + with_substitutes(shown, instead_of_invisible) + (shown.size() < text.size() ? "...'" : "'");
}

}  // namespace isovp
