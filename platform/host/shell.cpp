#include "platform/host/shell.h"

#include <boost/algorithm/string.hpp>

#include <algorithm>
#include <cctype>

#include "platform/host/text/text.h"

namespace isovp {
namespace {

std::string shell_word(const std::string& word) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("_-+=.,:/@").find(c) != std::string_view::npos;
    };
    const bool plain = !word.empty() && word[0] != '=' && std::all_of(word.begin(), word.end(), is_plain);
    return plain ? word : "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

}  // namespace

std::string shell_command(const std::vector<std::string>& words) {
    std::vector<std::string> quoted(words.size());
    std::transform(words.begin(), words.end(), quoted.begin(), shell_word);
    return joined(quoted, " ");
}

}  // namespace isovp
