#include "platform/host/shell.h"

#include <algorithm>
#include <cctype>

#include "platform/host/text/text.h"

namespace isovp {
namespace {

bool is_plain(unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+=.,:/@").find(static_cast<char>(c)) != std::string_view::npos;
}

std::string shell_word(const std::string& word) {
    if (!word.empty() && word[0] != '=' && std::all_of(word.begin(), word.end(), is_plain)) return word;
    std::string result = "'";
    for (const char c : word) result += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return result + "'";
}

}  // namespace

std::string shell_command(const std::vector<std::string>& words) {
    std::vector<std::string> quoted(words.size());
    std::transform(words.begin(), words.end(), quoted.begin(), shell_word);
    return joined(quoted, " ");
}

}  // namespace isovp
