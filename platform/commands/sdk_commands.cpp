// `sdk` and `compile`.
#include <filesystem>

#include "ip/core/error.h"
#include "platform/commands/commands.h"
#include "platform/firmware/firmware_files.h"
#include "platform/firmware/on_demand/project.h"
#include "platform/host/files.h"
#include "platform/host/output_file.h"
#include "platform/host/outputs.h"
#include "platform/host/shell.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/run/report.h"
#include "platform/scenario/firmware_choice.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "platform/views/json_text.h"

namespace isovp {
namespace {

namespace fs = std::filesystem;

ProjectFiles project_of_scenario(const std::string& scenario, const Texts& overrides) {
    const Settings settings = load_settings(scenario, overrides);
    const std::optional<FirmwareVariant> variant = firmware_variant(settings);
    if (!variant) {
        throw InputError(
            "--from {}: this scenario runs no built-in protocol; name one that does, such as csidh512 or "
            "sikep434",
            in_quotes(scenario));
    }
    prepare_job(settings, Purpose::inspect);  // reports a mistake now, and not only in `make run`
    ProjectFiles files = protocol_project(*variant);
    files["scenario.toml"] = project_scenario(settings);
    return files;
}

int finish(Outputs& outputs, OutputFile* json, const std::string& folder) {
    if (json != nullptr) json->write(json_text({{"schema", json_schema}, {"folder", printable(folder)}}));
    outputs.commit();
    return 0;
}

}  // namespace

int sdk_command(const SdkOptions& options) {
    const fs::path folder = options.folder;
    const ProjectFiles files = options.from     ? project_of_scenario(*options.from, options.overrides)
                               : options.device ? device_project()
                                                : template_project();
    for (const auto& [name, content] : files) {
        if (std::error_code ignored; fs::exists(fs::symlink_status(folder / name, ignored)))
            throw InputError("{} exists, and is not overwritten; choose a new folder",
                             in_quotes((folder / name).string()));
    }
    Outputs outputs({});
    OutputFile* json = outputs.open("--json", options.json);
    write_project(folder, files);
    tell(fmt::format("Wrote a firmware project. To build and run it: make -C {} run\n",
                     printable(shell_command({options.folder}))));
    return finish(outputs, json, options.folder);
}

int compile_command(const CompileOptions& options) {
    Outputs outputs(options.routine_files);
    OutputFile* json = outputs.open("--json", options.json);
    make_folder(options.folder);
    write_routine_files(lower_case(options.partition), options.folder, options.routine_files);
    return finish(outputs, json, options.folder);
}

}  // namespace isovp
