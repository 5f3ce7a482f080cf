// `sdk` and `compile`.
#include <filesystem>

#include "ip/core/error.h"
#include "ip/core/spelling.h"
#include "platform/cli/commands.h"
#include "platform/cli/outputs.h"
#include "platform/generator/firmware_files.h"
#include "platform/generator/register_header.h"
#include "platform/host/resources.h"
#include "platform/host/shell.h"
#include "platform/report/json_text.h"
#include "platform/report/report.h"

namespace isovp {
namespace {

namespace fs = std::filesystem;

/// It names this program, and falls back on the PATH once that has moved.
std::string program_makefile() {
    std::error_code error;
    const std::string path = fs::canonical("/proc/self/exe", error).string();
    const bool usable = !error && path.find_first_of("\n#$\\") == std::string::npos;
    return fmt::format(
        "# The isovp that wrote this project, or else the one on the PATH.\nWRITER := {}\n"
        "ISOVP ?= $(if $(shell test -x $(WRITER) && echo yes),$(WRITER),isovp)\n",
        usable ? shell_command({path}) : "/no/isovp");
}

int finish(Outputs& outputs, OutputFile* json, const std::string& folder) {
    if (json != nullptr) json->write(json_text({{"schema", json_schema}, {"folder", printable(folder)}}));
    outputs.commit();
    return 0;
}

}  // namespace

int sdk_command(const Options& options) {
    const fs::path folder = options.folder;
    if (folder.empty()) throw InputError("sdk: the folder's name is empty; write . for this one");
    std::vector<std::pair<std::string, std::string>> files = {
        {"sdk/include/isovp/registers.h", register_header()}, {"sdk/isovp.mk", program_makefile()}};
    for (const std::string& name : resource_names("sdk"))
        files.emplace_back(name, resource_content("sdk", name));
    for (const auto& [name, content] : files) {
        if (std::error_code ignored; fs::exists(fs::symlink_status(folder / name, ignored)))
            throw InputError("{} exists, and is not overwritten; choose a new folder",
                             in_quotes((folder / name).string()));
    }
    Outputs outputs({});
    OutputFile* json = outputs.open("--json", options.json);
    for (const auto& [name, content] : files) {
        make_folder((folder / name).parent_path());
        write_file(folder / name, content);
    }
    tell(fmt::format("Wrote a firmware project. To build and run it: make -C {} run\n",
                     printable(shell_command({options.folder}))));
    return finish(outputs, json, options.folder);
}

int compile_command(const Options& options) {
    Outputs outputs(options.routine_files);
    OutputFile* json = outputs.open("--json", options.json);
    make_folder(options.folder);
    write_routine_files(lower_case(options.partition), options.folder, options.routine_files);
    return finish(outputs, json, options.folder);
}

}  // namespace isovp
