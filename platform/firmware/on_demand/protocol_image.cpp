#include "platform/firmware/on_demand/protocol_image.h"

#include <filesystem>

#include "ip/core/error.h"
#include "platform/firmware/image.h"
#include "platform/firmware/on_demand/project.h"
#include "platform/host/cache.h"
#include "platform/host/file_copies.h"
#include "platform/host/files.h"
#include "platform/host/machine.h"
#include "platform/host/resources.h"
#include "platform/host/temporary_folder.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/host/tool.h"

namespace isovp {
namespace {

std::function<void(const std::string&)> announce_build;

std::string purpose_of(const FirmwareVariant& variant) { return "building the firmware " + variant.name(); }

/// The project lies in a folder sw, so that its debug data names the files as the repository does.
std::string build_image(const FirmwareVariant& variant) {
    const std::string make = find_tool("make", purpose_of(variant), "make");
    const TemporaryFolder folder;
    write_project(folder.path() + "/sw", protocol_project(variant));
    std::vector<std::string> command = {make,
                                        "--silent",
                                        fmt::format("--jobs={}", host_cores()),
                                        "--file=sw/protocol.mk",
                                        "PROTOCOL=" + variant.parameter_set(),
                                        "ISOVP=" + own_program_path(),
                                        "ANNOUNCE=:"};
    for (const auto& [name, value] : variant.options()) command.push_back(fmt::format("{}={}", name, value));
    const ToolResult result = run_build_tool(command, folder.path());
    if (!result.succeeded) {
        throw InputError("{} failed with {}; check that {} are installed, and that there is room in {}",
                         purpose_of(variant),
                         printable(trimmed(result.output.substr(0, result.output.find("\nmake")))),
                         variant.toolchain.packages,
                         printable(std::filesystem::path(folder.path()).parent_path().string()));
    }
    return read_file(folder.path() + "/firmware.elf", max_image_bytes);
}

std::string cached_image(const FirmwareVariant& variant) {
    const std::string compiler =
        find_tool(variant.toolchain.compiler, purpose_of(variant), variant.toolchain.packages);
    const std::string inputs = fmt::format("{}\n{}\n{}", resource_content("digests", "firmware"),
                                           variant.name(), tool_identity(compiler));
    return cached(variant.name(), inputs, [&](bool kept) {
        if (announce_build) {
            announce_build(fmt::format("Building the firmware {} for its first use; {}.", variant.name(),
                                       where_it_is_kept(kept)));
        }
        return build_image(variant);
    });
}

}  // namespace

std::vector<std::string> protocol_names() {
    std::vector<std::string> names = resource_names("firmware");
    names.insert(names.end(), {csidh_on_own_degrees, sike_on_own_prime});
    return names;
}

std::string_view default_image(const std::string& protocol) { return resource_content("firmware", protocol); }

bool is_default(const FirmwareVariant& variant) {
    return variant.name() == variant.protocol + ".rocket.controller-bus";
}

std::string_view protocol_image(const FirmwareVariant& variant) {
    if (is_default(variant)) return default_image(variant.protocol);
    return made_once(variant.name(), [&] { return cached_image(variant); });
}

void on_firmware_build(std::function<void(const std::string& line)> announce) {
    announce_build = std::move(announce);
}

}  // namespace isovp
