#include <filesystem>

#include "platform/commands/commands.h"
#include "platform/host/files.h"
#include "platform/host/outputs.h"
#include "platform/host/resources.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/instruments/debug/diagnosis.h"
#include "platform/rtl/reference_files.h"
#include "platform/rtl/replay_recorder.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/rtl_settings.h"
#include "platform/scenario/scenario_job.h"
#include "platform/views/json_report.h"
#include "platform/views/json_text.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

/// The files that users may change.
NamedTexts editable_rtl_files() {
    NamedTexts files = reference_modules();
    files["Makefile"] = resource_content("rtl", "Makefile");
    files["tb/isovp_replay.sv"] = resource_content("rtl", "isovp_replay.sv");
    return files;
}

bool has_been_changed(const std::string& path, const std::string& text) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) &&
           (std::filesystem::file_size(path, ignored) != text.size() || read_file(path, text.size()) != text);
}

}  // namespace

int rtl_command(const RtlOptions& options) {
    ScenarioJob job = prepare_job(load_settings(options.scenario, options.overrides));
    require_reference_rtl(job, job.settings);
    const std::shared_ptr<const RomImage> rom = job.build_rom();
    job.firmware();

    Outputs outputs(job.settings.files);
    OutputFile* json = outputs.open("--json", options.json);
    make_folder(options.folder + "/tb");
    boost::json::array written;
    const auto open = [&](const std::string& name) -> OutputFile& {
        written.emplace_back(name);
        return *outputs.open("--out", options.folder + "/" + name);
    };
    Texts kept;
    for (const auto& [name, text] : editable_rtl_files()) {
        if (has_been_changed(options.folder + "/" + name, text)) {
            kept.push_back(name);
        } else {
            open(name).write(text);
        }
    }
    for (const auto& [name, text] : reference_data(job.soc.coprocessor, *rom)) open(name).write(text);

    OutputFile& accesses = open("tb/accesses.txt");
    ReplayRecorder recorder(accesses, open("tb/interrupt.txt"));
    job.soc.rtl = {std::nullopt, std::nullopt, &recorder};
    const Report report = run_diagnosed(job);
    if (report.status != Status::passed)
        tell(fmt::format("isovp: the recorded run {}: {}\n", name_of(report.status), report.message));

    if (json != nullptr) {
        json->write(json_text(boost::json::object{{"schema", json_schema},
                                                  {"config", config_json(job.settings)},
                                                  {"files", written},
                                                  {"kept", boost::json::array(kept.begin(), kept.end())},
                                                  {"accesses", recorder.accesses()},
                                                  {"cycles", report.coprocessor.elapsed}}));
    }
    outputs.commit();
    if (!kept.empty())
        tell(fmt::format("Kept your changed {}; delete a file to get it anew.\n", joined(kept)));
    if (!options.quiet) {
        tell(fmt::format(
            "Wrote the coprocessor's RTL to {}. There, 'make' replays {} accesses in {} cycles.\n",
            printable(options.folder), with_commas(recorder.accesses()),
            with_commas(report.coprocessor.elapsed)));
    }
    return static_cast<int>(report.status);
}

}  // namespace isovp
