#include "platform/sweep/fingerprint.h"

#include <algorithm>

#include "ip/core/spelling.h"
#include "platform/firmware/image.h"
#include "platform/host/digest.h"
#include "platform/host/files.h"
#include "platform/host/machine.h"

namespace isovp {
namespace {

constexpr std::size_t fingerprint_digits = 32;

Texts files_named_by(const Settings& settings) {
    Texts files;
    for (const Setting& setting : settings.table()) {
        if (!settings.has(setting.key)) continue;
        if (setting.type == Setting::Type::paths) {
            const auto& paths = settings.get<Texts>(setting.key);
            files.insert(files.end(), paths.begin(), paths.end());
        } else if (setting.type == Setting::Type::path &&
                   !match_name(settings.text(setting.key), setting.choices)) {
            files.push_back(settings.text(setting.key));
        }
    }
    return files;
}

/// A child inherits it, and so does not read the program again.
const std::string& program_digest() {
    static const std::string digest = std::to_string(own_program_checksum());
    return digest;
}

}  // namespace

Fingerprinter::Fingerprinter() : program_digest_(program_digest()) {}

std::string Fingerprinter::of(const Settings& settings) {
    std::string facts = program_digest_ + "\n";
    for (const std::string& key : settings.keys())
        facts.append(key).append("=").append(toml_text(settings.value(key))).append("\n");
    for (const std::string& path : files_named_by(settings)) facts.append(file_digest(path)).append("\n");
    // An image brings its own partition, which overrules the default but not a given one.
    if (settings.has("workload.elf") && settings.given("workload.partition")) facts += "given partition\n";
    return sha256(facts).substr(0, fingerprint_digits);
}

const std::string& Fingerprinter::file_digest(const std::string& path) {
    auto found = file_digests_.find(path);
    if (found == file_digests_.end())
        found = file_digests_.emplace(path, sha256(read_file(path, max_image_bytes))).first;
    return found->second;
}

}  // namespace isovp
