#include "platform/host/digest.h"

#include <sha2.h>

#include <array>

namespace isovp {

std::string sha256(std::string_view message) {
    std::array<char, SHA256_DIGEST_STRING_LENGTH> digits{};
    return SHA256Data(reinterpret_cast<const std::uint8_t*>(message.data()), message.size(), digits.data());
}

}  // namespace isovp
