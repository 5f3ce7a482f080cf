#include "platform/firmware/on_demand/project.h"

#include <fmt/format.h>

#include <filesystem>
#include <sstream>

#include "platform/compiler/language/parser.h"
#include "platform/compiler/prime.h"
#include "platform/firmware/parameters/own_parameters.h"
#include "platform/firmware/register_header.h"
#include "platform/host/files.h"
#include "platform/host/machine.h"
#include "platform/host/output_file.h"
#include "platform/host/resources.h"
#include "platform/host/shell.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

constexpr std::string_view template_folder = "project/";

/// The prime of a standard set gets that set, since a derived basis point may have the other sign.
std::string own_sike_parameters(const BigInt& prime) {
    for (const char* set : {"sikep434", "sikep503", "sikep610", "sikep751"}) {
        const std::string file = fmt::format("{}{}.routines", parameters_folder, set);
        std::string text(resource_content("sw", file));
        if (routines::declared_prime(routines::parse({{file, text}}), /*built_in=*/true) == prime)
            return text;
    }
    return sike_parameters(prime);
}

/// Adds the files of sw/ whose paths start with `prefix`.
void add_sources(ProjectFiles& files, const std::string& prefix) {
    for (const std::string& name : resource_names("sw")) {
        if (starts_with(name, prefix)) files[name] = resource_content("sw", name);
    }
}

/// It names this program, and falls back on the PATH once that has moved.
std::string program_makefile() {
    const std::string path = resolved(own_program_path());
    const bool usable = !starts_with(path, "/proc/") && path.find_first_of("\n#$\\") == std::string::npos;
    return fmt::format(
        "# The isovp that wrote this project, or else the one on the PATH.\nWRITER := {}\n"
        "ISOVP ?= $(if $(shell test -x $(WRITER) && echo yes),$(WRITER),isovp)\n",
        usable ? shell_command({path}) : "/no/isovp");
}

ProjectFiles sdk_files() {
    ProjectFiles files = {{"sdk/include/isovp/registers.h", register_header()},
                          {"sdk/isovp.mk", program_makefile()}};
    add_sources(files, "sdk/");
    return files;
}

/// The template's options with their comments, but with the variant's values.
std::string protocol_makefile(const FirmwareVariant& variant) {
    const std::string_view model = resource_content("sw", std::string(template_folder) + "Makefile");
    std::string text = fmt::format(
        "# `make` builds firmware.elf from the C and routine files that protocol.mk names. `make run` also "
        "simulates it.\n"
        "PROTOCOL := {}\n",
        variant.parameter_set());
    for (const auto& [name, value] : variant.options()) {
        const std::size_t line = model.find("\n" + name + " ?= ");
        const std::size_t comment = model.rfind("\n#", line);
        text += fmt::format("{}\n{} ?= {}", model.substr(comment, line - comment), name, value);
    }
    return text + "\n\ninclude protocol.mk\n";
}

/// Puts the files of that folder at the top of the project.
void add_template(ProjectFiles& files, std::string_view folder) {
    ProjectFiles own;
    add_sources(own, std::string(folder));
    for (auto& [name, content] : own) files[name.substr(folder.size())] = std::move(content);
}

}  // namespace

ProjectFiles template_project() {
    ProjectFiles files = sdk_files();
    add_template(files, template_folder);
    return files;
}

ProjectFiles device_project() {
    ProjectFiles files = template_project();
    const std::string makefile = files.at("Makefile");
    add_template(files, "device_project/");
    files["Makefile"] = makefile + "include device/device.mk\n";
    files["sdk/host/isovp/device.h"] = resource_content("headers", "device.h");
    return files;
}

ProjectFiles protocol_project(const FirmwareVariant& variant) {
    ProjectFiles files = sdk_files();
    for (const char* prefix : {"field/", "hash/", "workload/", "protocol.mk"}) add_sources(files, prefix);
    add_sources(files, variant.family() + "/");
    if (variant.is_sike()) {
        for (const char* shared : {"sike/main.", "sike/kem.", "sike/hashes."}) add_sources(files, shared);
    }
    if (variant.family() == "dctidh") {
        for (const char* shared : {"algorithms.def", "calls.mk", "cofactor.", "csidh.h", "hidden_degrees.",
                                   "keys.c", "main.c", "product."})
            add_sources(files, std::string("csidh/") + shared);
    }
    const std::string parameters = variant.parameter_file();
    if (variant.has_own_parameters()) {
        files[parameters] = variant.is_csidh() ? csidh_parameters(variant.degrees, variant.prime)
                                               : own_sike_parameters(variant.prime);
    } else {
        add_sources(files, parameters);
    }
    std::istringstream routines(files.at(variant.family() + "/routines.list"));
    for (std::string name; routines >> name;) add_sources(files, "routines/" + name + ".");
    files["Makefile"] = protocol_makefile(variant);
    return files;
}

void write_project(const std::string& folder, const ProjectFiles& files) {
    for (const auto& [name, content] : files) {
        const std::filesystem::path path = std::filesystem::path(folder) / name;
        make_folder(path.parent_path());
        write_file(path, content);
    }
}

}  // namespace isovp
