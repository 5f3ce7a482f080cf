#include "platform/studies/sweep/fingerprint.h"

#include <algorithm>

#include "platform/firmware/image.h"
#include "platform/firmware/on_demand/protocol_image.h"
#include "platform/host/digest.h"
#include "platform/host/file_copies.h"
#include "platform/host/files.h"
#include "platform/host/machine.h"
#include "platform/rtl/coprocessor_driver.h"
#include "platform/scenario/firmware_choice.h"
#include "platform/scenario/identity.h"
#include "platform/scenario/rtl_settings.h"
#include "platform/scenario/scenario_job.h"

namespace isovp {
namespace {

constexpr std::size_t fingerprint_digits = 32;

/// A child inherits it, and so does not read the program again.
const std::string& program_digest() {
    static const std::string digest = std::to_string(own_program_checksum());
    return digest;
}

/// Likewise. The program itself holds the default images.
std::string image_digest(const FirmwareVariant& variant) {
    if (is_default(variant)) return "";
    static std::map<std::string, std::string> digests;
    std::string& digest = digests[variant.name()];
    if (digest.empty()) digest = sha256(protocol_image(variant));
    return digest;
}

/// This builds the point's RTL, so that its worker need not. A mistake in it shows when the point runs.
std::string rtl_digest(const Settings& settings) {
    if (!uses_rtl(settings)) return "";
    try {
        const ScenarioJob job = prepare_job(settings);
        const RtlConfig& rtl = job.soc.rtl;
        if (rtl.multiplier) return RtlLibrary::of(rtl.multiplier->sources).digest();
        return rtl.coprocessor
                   ? coprocessor_library(*rtl.coprocessor, job.soc.coprocessor, *job.build_rom()).digest()
                   : "";
    } catch (const InputError&) {
        return "";
    }
}

}  // namespace

Fingerprinter::Fingerprinter() : program_digest_(program_digest()) {}

std::string Fingerprinter::of(const Settings& settings) {
    std::string facts = program_digest_ + "\n" + identity_text(settings);
    for (const std::string& path : files_named_by(settings)) facts.append(file_digest(path)).append("\n");
    if (const std::optional<FirmwareVariant> variant = firmware_variant(settings))
        facts += image_digest(*variant);
    facts += rtl_digest(settings);
    return sha256(facts).substr(0, fingerprint_digits);
}

const std::string& Fingerprinter::file_digest(const std::string& path) {
    auto found = file_digests_.find(path);
    if (found == file_digests_.end())
        found = file_digests_.emplace(path, sha256(read_file(file_or_copy(path), max_image_bytes))).first;
    return found->second;
}

}  // namespace isovp
