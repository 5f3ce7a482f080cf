#include "platform/host/shell.h"

#include <boost/algorithm/string.hpp>

#include <algorithm>

#include "platform/host/text/text.h"

namespace isovp {
namespace {

std::string shell_word(const std::string& word) {
    const bool plain = !word.empty() && word[0] != '=' &&
                       boost::all(word, boost::is_alnum() || boost::is_any_of("_-+=.,:/@"));
    return plain ? word : "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

}  // namespace

std::string shell_command(const std::vector<std::string>& words) {
    std::vector<std::string> quoted(words.size());
    std::transform(words.begin(), words.end(), quoted.begin(), shell_word);
    return joined(quoted, " ");
}

}  // namespace isovp
