// What a multiplier's algorithm tells test vectors about its rare paths.
#pragma once

#include <map>
#include <string_view>

namespace isovp {

/// The steps of an algorithm that only some operands need, by name. The value tells whether the given
/// operands needed that step.
using Corrections = std::map<std::string_view, bool>;

/// Records whether a step is needed, and returns that.
inline bool note(Corrections& corrections, std::string_view step, bool needed) {
    corrections[step] = corrections[step] || needed;
    return needed;
}

}  // namespace isovp
