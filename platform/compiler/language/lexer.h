// Cuts a routine file into tokens.
#pragma once

#include <string_view>
#include <vector>

#include "platform/compiler/language/source.h"

namespace isovp::routines {

struct Token {
    enum class Kind { name, keyword, number, symbol, line_end, file_end };

    Kind kind;
    std::string_view text;  ///< points into the file
    Location where;
};

/// A line does not end inside round or square brackets. The last token is `file_end`.
std::vector<Token> tokenize(const SourceFile& file);

}  // namespace isovp::routines
