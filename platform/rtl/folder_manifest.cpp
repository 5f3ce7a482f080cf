#include "platform/rtl/folder_manifest.h"

#include <boost/json.hpp>

#include <charconv>
#include <filesystem>

#include "ip/core/error.h"
#include "platform/compiler/rom_backend.h"
#include "platform/host/files.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/rtl/first_format.h"

namespace isovp {
namespace {

constexpr std::size_t max_manifest_bytes = std::size_t{1} << 20;

bool has_valid_sizes(const FolderManifest& manifest) {
    return manifest.rom_words >= routines::min_rom_words && manifest.rom_words <= routines::max_rom_words &&
           manifest.ram_slots >= 1 && manifest.ram_slots <= max_slots;
}

/// A file that the manifest lists may be removed.
bool names_only_its_own_files(const FolderManifest& manifest) {
    return std::all_of(manifest.digests.begin(), manifest.digests.end(),
                       [](const auto& entry) { return stays_in_folder(entry.first); });
}

std::optional<FolderManifest> parse_folder_manifest(const std::string& text) {
    namespace json = boost::json;
    try {
        const json::value root = json::parse(text);
        FolderManifest manifest{root.at("format").to_number<unsigned>()};
        if (manifest.format > current_folder_format) return manifest;
        manifest.rom_words = root.at("rom_words").to_number<unsigned>();
        manifest.ram_slots = root.at("ram_slots").to_number<unsigned>();
        manifest.digests = json::value_to<decltype(manifest.digests)>(root.at("sha256"));
        if (const json::value* bus = root.as_object().if_contains("bus"))
            manifest.bus = find_soc_bus(std::string(bus->as_string()));
        if (manifest.format >= first_folder_format && has_valid_sizes(manifest) && manifest.bus != nullptr &&
            names_only_its_own_files(manifest))
            return manifest;
    } catch (const std::exception&) {  // Boost.JSON's exceptions have no other base in common
        return std::nullopt;
    }
    return std::nullopt;
}

std::optional<FolderManifest> manifest_from_settings(const std::string& header) {
    const auto size = [&](const std::string& name) {
        const std::string declaration = "int " + name + " = ";
        unsigned value = 0;
        if (const std::size_t place = header.find(declaration); place != std::string::npos)
            std::from_chars(header.data() + place + declaration.size(), header.data() + header.size(), value);
        return value;
    };
    FolderManifest manifest{current_folder_format, size("RomWords"), size("RamSlots")};
    // Otherwise it is a later folder that has lost its manifest.
    if (header.find("SinglePort") == std::string::npos) {
        manifest.format = first_folder_format;
        manifest.digests = first_format_digests();
    }
    return has_valid_sizes(manifest) ? std::optional(manifest) : std::nullopt;
}

}  // namespace

bool stays_in_folder(const std::string& name) {
    const std::filesystem::path path = std::filesystem::path(name).lexically_normal();
    return !path.empty() && path.is_relative() && *path.begin() != "..";
}

std::optional<FolderManifest> read_folder_manifest(const std::string& folder) {
    std::error_code ignored;
    const std::string path = folder + "/" + folder_manifest_name;
    if (!std::filesystem::is_regular_file(path, ignored)) {
        const std::string header = folder + "/isovp_settings.svh";
        if (!std::filesystem::is_regular_file(header, ignored)) return std::nullopt;
        return manifest_from_settings(read_text_file(header, max_manifest_bytes));
    }
    std::optional<FolderManifest> manifest = parse_folder_manifest(read_text_file(path, max_manifest_bytes));
    if (!manifest) {
        throw InputError("{}: this is not a manifest that 'isovp rtl' wrote; restore it, or move it away",
                         printable(path));
    }
    if (manifest->format > current_folder_format) {
        throw InputError("{}: the folder has format {}, and this isovp knows up to {}; use a later release",
                         printable(path), manifest->format, current_folder_format);
    }
    return manifest;
}

// A line for each file, so that the manifest compares and merges well under version control.
std::string manifest_text(const FolderManifest& manifest) {
    std::vector<std::string> lines;
    lines.reserve(manifest.digests.size());
    for (const auto& [name, digest] : manifest.digests) {
        lines.push_back(fmt::format("    {}: {}", boost::json::serialize(boost::json::string_view(name)),
                                    boost::json::serialize(boost::json::string_view(digest))));
    }
    return fmt::format(R"({{
  "format": {},
  "bus": "{}",
  "rom_words": {},
  "ram_slots": {},
  "sha256": {{
{}
  }}
}}
)",
                       manifest.format, manifest.bus->name, manifest.rom_words, manifest.ram_slots,
                       joined(lines, ",\n"));
}

}  // namespace isovp
