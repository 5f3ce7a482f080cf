// A place in the firmware's source.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace isovp {

struct StackFrame {
    std::uint64_t pc;
    std::string function;  ///< either may be empty, where the image does not tell
    std::string location;  ///< "file:line"
};

/// The innermost frame comes first.
using CallStack = std::vector<StackFrame>;

}  // namespace isovp
