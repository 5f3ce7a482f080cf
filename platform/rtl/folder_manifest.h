// The manifest of a folder that `isovp rtl` wrote: what isovp needs to know when it opens the folder again.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "platform/rtl/soc_bus.h"

namespace isovp {

inline const std::string folder_manifest_name = "manifest.json";

/// Raise it when the modules read their settings or images in another form, or change their ports. A folder
/// that keeps the modules of an earlier format keeps that format.
constexpr unsigned current_folder_format = 2;

struct FolderManifest {
    unsigned format = current_folder_format;

    /// The sizes for which the images are laid out.
    unsigned rom_words = 0;
    unsigned ram_slots = 0;

    /// The SHA-256 of each file as isovp wrote it, by its name in the folder.
    std::map<std::string, std::string> digests;

    const SocBus* bus = &soc_buses.front();
};

/// Nothing, if `isovp rtl` did not write the folder. Release 0.1 wrote no manifest, so its folders get one
/// that is made up from their settings. Throws InputError if the manifest is damaged, or of a later release.
std::optional<FolderManifest> read_folder_manifest(const std::string& folder);

/// Whether a file of that name, counted from a folder, lies inside it.
bool stays_in_folder(const std::string& name);

std::string manifest_text(const FolderManifest& manifest);

}  // namespace isovp
