#include "platform/scenario/identity.h"

#include "ip/core/names.h"

namespace isovp {

std::string identity_text(const Settings& settings) {
    std::string text;
    for (const std::string& key : settings.keys())
        text.append(key).append("=").append(toml_text(settings.value(key))).append("\n");
    // An image brings its own partition, which overrules the default but not a given one.
    if (settings.has("workload.elf") && settings.given("workload.partition")) text += "given partition\n";
    return text;
}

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

}  // namespace isovp
