// A digest, to tell whether two things are the same without keeping both.
#pragma once

#include <string>
#include <string_view>

namespace isovp {

/// In lower-case hex.
std::string sha256(std::string_view message);

}  // namespace isovp
