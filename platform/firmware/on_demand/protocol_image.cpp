#include "platform/firmware/on_demand/protocol_image.h"

#include <filesystem>

#include "ip/core/error.h"
#include "platform/firmware/image.h"
#include "platform/firmware/on_demand/project.h"
#include "platform/host/cache.h"
#include "platform/host/digest.h"
#include "platform/host/file_copies.h"
#include "platform/host/files.h"
#include "platform/host/machine.h"
#include "platform/host/progress.h"
#include "platform/host/resources.h"
#include "platform/host/temporary_folder.h"
#include "platform/host/text/text.h"
#include "platform/host/tool.h"

namespace isovp {
namespace {

std::string purpose_of(const FirmwareVariant& variant) { return "building the firmware " + variant.name(); }

/// Changes if one of the files does. `paths` has one on each line.
std::string state_of(const std::string& paths) {
    std::string state;
    for (const std::string& path : lines_of(paths)) {
        std::error_code ignored;
        state += fmt::format("{} {} {}\n", path, std::filesystem::file_size(path, ignored),
                             std::filesystem::last_write_time(path, ignored).time_since_epoch().count());
    }
    return sha256(state);
}

/// The parts of the compiler, the headers and the libraries that a build has used, as sdk/watch.mk notes
/// them.
std::string toolchain_files(const std::string& folder) {
    std::string paths;
    for (const std::string& line : lines_of(read_file(folder + "/build/options.files", max_image_bytes))) {
        const std::string path = line.substr(line.find(' ', line.find(' ') + 1) + 1);
        if (starts_with(path, "/")) paths += path + "\n";
    }
    return paths;
}

/// Gives a cache entry: the state of the toolchain's files, their paths, a zero byte, and the image. The
/// project lies in a folder sw, so that its debug data names the files as the repository does.
std::string build_image(const FirmwareVariant& variant) {
    const std::string make = find_tool("make", purpose_of(variant), "make");
    const Progress progress("Building the firmware");
    const TemporaryFolder folder;
    write_project(folder.path() + "/sw", protocol_project(variant));
    std::vector<std::string> command = {make,
                                        "--silent",
                                        "--file=sw/protocol.mk",
                                        "PROTOCOL=" + variant.parameter_set(),
                                        "ISOVP=" + own_program_path(),
                                        "ANNOUNCE=:"};
    for (const auto& [name, value] : variant.options()) command.push_back(fmt::format("{}={}", name, value));
    const ToolResult result = run_build_tool(command, folder.path());
    if (!result.succeeded) {
        throw InputError("{} failed:\n{}It needs the packages {}", purpose_of(variant),
                         quoted_output(result.output), variant.toolchain.packages);
    }
    const std::string paths = toolchain_files(folder.path());
    return state_of(paths) + "\n" + paths + '\0' +
           read_file(folder.path() + "/firmware.elf", max_image_bytes);
}

std::string cached_image(const FirmwareVariant& variant) {
    const std::string compiler =
        find_tool(variant.toolchain.compiler, purpose_of(variant), variant.toolchain.packages);
    std::string inputs = fmt::format("{}\n{}\n{}", resource_content("digests", "firmware"), variant.name(),
                                     tool_identity(compiler));
    // Only a build tells which of the toolchain's files it uses. If they have changed since, their present
    // state leads on to another entry.
    for (bool built = false;;) {
        const std::string entry = cached(variant.name(), inputs, [&](bool kept) {
            announce(fmt::format("Building the firmware {} for its first use; {}.", variant.name(),
                                 where_it_is_kept(kept)));
            built = true;
            return build_image(variant);
        });
        const std::size_t paths = entry.find('\n') + 1;
        const std::size_t end = entry.find('\0');
        const std::string state = state_of(entry.substr(paths, end - paths));
        if (built || starts_with(entry, state)) return entry.substr(end + 1);
        inputs += state;
    }
}

}  // namespace

std::vector<std::string> protocol_names() {
    std::vector<std::string> names;
    for (const std::string& path : resource_names("sw")) {
        if (starts_with(path, parameters_folder)) names.push_back(std::filesystem::path(path).stem());
    }
    names.insert(names.end(), {csidh_on_own_degrees, sike_on_own_prime});
    return names;
}

std::string_view embedded_image(const std::string& protocol) {
    return resource_content("firmware", protocol);
}

bool is_embedded(const FirmwareVariant& variant) {
    return variant.name() == variant.protocol + ".rocket.controller-bus" &&
           !embedded_image(variant.protocol).empty();
}

std::string_view protocol_image(const FirmwareVariant& variant) {
    if (is_embedded(variant)) return embedded_image(variant.protocol);
    return made_once(variant.name(), [&] { return cached_image(variant); });
}

}  // namespace isovp
