#include "platform/firmware/on_demand/variant.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "platform/host/digest.h"

namespace isovp {

std::string FirmwareVariant::family() const {
    // As in sw/protocol.mk.
    for (const char* family : {"csidh", "dctidh", "sqisign"}) {
        if (starts_with(protocol, family)) return family;
    }
    return protocol.find("-compressed") != std::string::npos ? "sike/compressed" : "sike/plain";
}

std::string FirmwareVariant::name() const {
    constexpr std::size_t digest_digits = 16;
    std::string set = protocol;
    if (has_own_parameters()) {
        const std::string digest = sha256(fmt::format("{} {}", to_hex(prime), fmt::join(degrees, " ")));
        set += fmt::format("{}-{}", bit_length(prime), digest.substr(0, digest_digits));
    }
    std::string kind = routines::name_of(partition);
    if (partition == routines::Partition::software) kind = arithmetic;
    if (routines::has_coprocessor(partition)) kind += "-" + link;
    if (batch) kind += "-batch";
    return fmt::format("{}.{}.{}", set, core, kind);
}

}  // namespace isovp
