#include "platform/host/digest.h"

#include <sha2.h>

#include <array>

namespace isovp {

std::string sha256(std::string_view message) {
    std::array<char, SHA256_DIGEST_STRING_LENGTH> digits{};
    return SHA256Data(reinterpret_cast<const std::uint8_t*>(message.data()), message.size(), digits.data());
}

std::string sha256_of_file(const std::string& path) {
    std::array<char, SHA256_DIGEST_STRING_LENGTH> digits{};
    return SHA256File(path.c_str(), digits.data()) != nullptr ? digits.data() : "";
}

}  // namespace isovp
