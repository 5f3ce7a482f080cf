// SHA-256 (FIPS 180-4), to tell whether two things are the same without keeping both. A cryptographic library
// would add its loading to each start of the program.
#pragma once

#include <string>
#include <string_view>

namespace isovp {

/// In lower-case hex.
std::string sha256(std::string_view message);

}  // namespace isovp
