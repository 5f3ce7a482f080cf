// The manifest of a folder of RTL, and the settings from which a folder without one gets it.
#include <filesystem>

#include "fuzz/harness.h"
#include "platform/host/output_file.h"
#include "platform/host/temporary_folder.h"
#include "platform/rtl/folder_manifest.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace isovp;
    static const TemporaryFolder folder;
    const std::string manifest_path = folder.path() + "/" + folder_manifest_name;
    std::filesystem::remove(manifest_path);
    for (const std::string& path : {folder.path() + "/isovp_settings.svh", manifest_path}) {
        write_file(path, std::string(data, data + size));
        std::optional<FolderManifest> manifest;
        may_refuse([&] { manifest = read_folder_manifest(folder.path()); });
        if (!manifest) continue;
        // What isovp writes back must read the same.
        write_file(manifest_path, manifest_text(*manifest));
        if (manifest_text(read_folder_manifest(folder.path()).value()) != manifest_text(*manifest))
            std::abort();
    }
    return 0;
}
