#include "platform/firmware/arithmetic/arm/assembly.h"

namespace isovp::arm {

std::map<std::string, std::string> assembly_files(const BigInt& prime) {
    return {{"montgomery.armv7m.S", armv7m_montgomery(prime)},
            {"montgomery.aarch64.S", aarch64_montgomery(prime)}};
}

}  // namespace isovp::arm
