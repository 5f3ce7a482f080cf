#include <boost/json/value_from.hpp>

#include "platform/commands/commands.h"
#include "platform/host/outputs.h"
#include "platform/host/text/printable.h"
#include "platform/instruments/debug/diagnosis.h"
#include "platform/rtl/rtl_folder.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/rtl_settings.h"
#include "platform/scenario/scenario_job.h"
#include "platform/views/json_report.h"
#include "platform/views/json_text.h"
#include "platform/views/rtl_readme.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

/// A folder that is written again keeps its bus, on which a SoC may depend.
const SocBus& chosen_bus(const RtlOptions& options) {
    if (options.bus) return *find_soc_bus(*options.bus);
    return *read_folder_manifest(options.folder).value_or(FolderManifest()).bus;
}

}  // namespace

int rtl_command(const RtlOptions& options) {
    ScenarioJob job = prepare_job(with_coprocessor_rtl(load_settings(options.scenario, options.overrides)));
    require_interlocks(job, job.settings);
    const std::shared_ptr<const RomImage> rom = job.build_rom();
    job.firmware();

    Outputs outputs(job.settings.files);
    OutputFile* json = outputs.open("--json", options.json);
    const ExportedDesign design{job.soc.coprocessor,
                                *rom,
                                job.routines,
                                job.soc.keccak,
                                job.soc.rtl.coprocessor.value().own_multiplier,
                                chosen_bus(options)};
    RtlFolderWriter folder(options.folder, outputs, design);
    ReplayRecorder* recorder = folder.recorder();
    job.soc.rtl = {std::nullopt, std::nullopt, recorder};
    const Report report = run_diagnosed(job);
    if (report.status != Status::passed)
        tell(fmt::format("isovp: the recorded run {}: {}\n", name_of(report.status), report.message));
    if (!folder.keeps_earlier_modules())
        folder.write_source(folder_readme_name, rtl_readme(design, job, report));
    folder.close();

    const std::uint64_t accesses = recorder != nullptr ? recorder->accesses() : 0;
    if (json != nullptr) {
        json->write(json_text(boost::json::object{{"schema", json_schema},
                                                  {"config", config_json(job.settings)},
                                                  {"files", boost::json::value_from(folder.written())},
                                                  {"kept", boost::json::value_from(folder.kept())},
                                                  {"top", design.bus.top},
                                                  {"accesses", accesses},
                                                  {"cycles", report.coprocessor.elapsed}}));
    }
    outputs.commit();
    tell(folder.notes());
    if (!options.quiet) {
        const std::string replay = recorder == nullptr
                                       ? "your recording"
                                       : fmt::format("{} accesses in {} cycles", with_commas(accesses),
                                                     with_commas(report.coprocessor.elapsed));
        tell(fmt::format("Wrote the coprocessor's RTL to {}. There, 'make' replays {}.\n",
                         printable(options.folder), replay));
    }
    return static_cast<int>(report.status);
}

}  // namespace isovp
