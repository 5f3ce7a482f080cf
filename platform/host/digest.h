// A digest, to tell whether two things are the same without keeping both.
#pragma once

#include <string>
#include <string_view>

namespace isovp {

/// In lower-case hex.
std::string sha256(std::string_view message);

/// The same for a file of any size. Empty if it cannot be read.
std::string sha256_of_file(const std::string& path);

}  // namespace isovp
