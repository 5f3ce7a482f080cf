#include "platform/studies/sweep/fingerprint.h"

#include <limits>

#include "platform/firmware/image.h"
#include "platform/firmware/on_demand/protocol_image.h"
#include "platform/host/digest.h"
#include "platform/host/file_copies.h"
#include "platform/host/files.h"
#include "platform/host/machine.h"
#include "platform/scenario/firmware_choice.h"
#include "platform/scenario/identity.h"
#include "platform/scenario/rtl_settings.h"
#include "platform/studies/sweep/linked_libraries.h"

namespace isovp {
namespace {

constexpr std::size_t input_digits = 24;
constexpr std::size_t any_length = std::numeric_limits<std::size_t>::max();

// These three keep their results, so that the child process of a point inherits them.

/// It tells one build from another. A cryptographic digest would take a quarter of a second.
const std::string& program_digest() {
    static const std::string digest = std::to_string(std::hash<std::string>()(own_program()));
    return digest;
}

/// The first call comes before any RTL or device is loaded.
const std::string& host_digest() {
    static const std::string digest = [] {
        std::size_t checksum = 0;
        for (const std::string& path : loaded_library_files())
            checksum += std::hash<std::string>()(read_file(path, any_length));
        return fmt::format("{:08x}", static_cast<std::uint32_t>(checksum));
    }();
    return digest;
}

/// The program itself holds the embedded images.
std::string image_digest(const FirmwareVariant& variant) {
    if (is_embedded(variant)) return "";
    static std::map<std::string, std::string> digests;
    std::string& digest = digests[variant.name()];
    if (digest.empty()) digest = sha256(protocol_image(variant));
    return digest;
}

}  // namespace

bool Fingerprint::has_inputs_of(const std::string& other_name) const {
    return name.compare(0, input_digits, other_name, 0, input_digits) == 0;
}

Fingerprinter::Fingerprinter() : program_digest_(program_digest()), host_digest_(host_digest()) {}

Fingerprint Fingerprinter::of(const Settings& settings) {
    std::string facts = program_digest_ + "\n" + identity_text(settings);
    for (const std::string& path : files_named_by(settings)) facts += file_digest(path, max_image_bytes);
    if (const std::optional<FirmwareVariant> variant = firmware_variant(settings))
        facts += image_digest(*variant);
    const RtlInputs rtl = rtl_inputs(settings);
    facts += rtl.digest;
    for (const std::string& path : rtl.files) facts += file_digest(path, any_length);
    // Of RTL that does not compile, nothing is known: the cause may be an included file, or a missing tool.
    const bool rtl_is_known = !uses_rtl(settings) || (rtl.complete && !rtl.digest.empty());
    // Firmware may read any file in the host's folder, and change it.
    Fingerprint fingerprint{"", rtl_is_known && !settings.has("simulation.host_folder"), rtl.files};
    for (const std::string& library : device_libraries_of(settings)) {
        const DeviceCode& code = device_code(library);
        for (const std::string& path : code.linked) facts += file_digest(path, any_length);
        fingerprint.complete = fingerprint.complete && code.self_contained;
        fingerprint.files_to_copy.push_back(library);
    }
    fingerprint.name = sha256(facts).substr(0, input_digits) + host_digest_;
    return fingerprint;
}

const std::string& Fingerprinter::file_digest(const std::string& path, std::size_t max_bytes) {
    auto found = file_digests_.find(path);
    if (found == file_digests_.end())
        found = file_digests_.emplace(path, sha256(read_file(file_or_copy(path), max_bytes))).first;
    return found->second;
}

}  // namespace isovp
