#include "platform/scenario/identity.h"

#include <filesystem>
#include <set>

#include "platform/host/text/names.h"
#include "platform/rtl/folder_manifest.h"
#include "platform/scenario/bus_settings.h"
#include "platform/scenario/physical_settings.h"
#include "platform/scenario/rtl_settings.h"

namespace isovp {
namespace {

/// A folder of RTL stands for the sources, images and manifest in it.
void add_files(Texts& files, const std::string& path) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored)) return files.push_back(path);
    std::set<std::string> inside;
    for (const auto& entry : std::filesystem::directory_iterator(path, ignored)) {
        const std::string extension = entry.path().extension();
        if (entry.is_regular_file(ignored) &&
            (match_name(extension, Texts{".sv", ".svh", ".v", ".vh", ".hex"}) ||
             entry.path().filename() == folder_manifest_name))
            inside.insert(entry.path());
    }
    files.insert(files.end(), inside.begin(), inside.end());
}

}  // namespace

std::string identity_text(const Settings& settings) {
    std::string text;
    for (const std::string& key : settings.keys())
        text.append(key).append("=").append(toml_text(settings.value(key))).append("\n");
    // A default gives way to what an image, a core, a part, an estimate or a folder of RTL brings. The same
    // value, given, does not.
    Texts overruled = {"cpu.frequency_mhz", coprocessor_clock_key, technology_key};
    if (settings.has("workload.elf") || names_rtl_folder(settings))
        overruled.insert(overruled.end(), {"cpu.core", "workload.partition", "workload.arithmetic",
                                           "coprocessor.link", "rom.words", "ram.slots"});
    if (settings.has(part_key))
        text += settings.entry(part_key).serial > settings.entry(technology_key).serial ? "part last\n" : "";
    for (const std::string& key : overruled) text += settings.given(key) ? "given " + key + "\n" : "";
    return text;
}

Texts paths_named_by(const Settings& settings) {
    Texts paths;
    for (const Setting& setting : settings.table()) {
        if (!settings.has(setting.key)) continue;
        if (setting.type == Setting::Type::paths) {
            for (const std::string& path : settings.get<Texts>(setting.key)) paths.push_back(path);
        } else if (setting.type == Setting::Type::path &&
                   !match_name(settings.text(setting.key), setting.choices)) {
            paths.push_back(settings.text(setting.key));
        }
    }
    for (std::string& library : device_libraries_of(settings)) paths.push_back(std::move(library));
    return paths;
}

Texts files_named_by(const Settings& settings) {
    Texts files;
    for (const std::string& path : paths_named_by(settings)) add_files(files, path);
    return files;
}

Texts device_libraries_of(const Settings& settings) {
    Texts libraries;
    for (const std::string& entry : settings.names_in(device_section)) {
        if (split_key(entry).second == "library")
            libraries.push_back(settings.text(fmt::format("{}.{}", device_section, entry)));
    }
    return libraries;
}

}  // namespace isovp
