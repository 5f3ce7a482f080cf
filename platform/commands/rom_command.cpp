#include "ip/core/error.h"
#include "platform/cli/commands.h"
#include "platform/cli/outputs.h"
#include "platform/report/json_report.h"
#include "platform/report/json_text.h"
#include "platform/rom/listing.h"
#include "platform/scenario/job.h"
#include "platform/scenario/loader.h"

namespace isovp {
namespace {

void write_images(const std::string& folder, const RomImage& rom, Outputs& outputs) {
    make_folder(folder);
    outputs.open("--hex", folder + "/rom.hex")->write(rom_hex(rom));
    outputs.open("--hex", folder + "/commands.hex")->write(commands_hex(rom));
}

}  // namespace

int rom_command(const Options& options) {
    const Job job = prepare_job(load_settings(options.scenario, options.overrides));
    const routines::RomTarget& target = job.coprocessor.target;
    if (!routines::has_coprocessor(target.partition)) {
        throw InputError("{} is {}, which has no ROM; choose field, curve or controller",
                         job.settings.where("workload.partition"), job.settings.text("workload.partition"));
    }
    const auto multiplier = create_multiplier(target.machine.falu.multiplier, job.coprocessor.prime);
    const RomImage rom = routines::build_rom(job.routines, target, *multiplier);
    const std::vector<CommandSchedule> schedules = schedule_commands(rom, target.machine, *multiplier);

    for (const std::string& warning : rom.warnings) tell("Warning: " + warning + "\n");

    Outputs outputs(job.settings.files);
    if (OutputFile* file = outputs.open("--json", options.json)) {
        boost::json::object report = {{"schema", json_schema}, {"config", config_json(job.settings)}};
        for (const auto& field : rom_json(rom, schedules)) report.insert(field);
        file->write(json_text(report));
    }
    if (options.hex_folder) {
        write_images(*options.hex_folder, rom, outputs);
    } else if (!outputs.takes_standard_output()) {
        outputs.print(rom_listing(rom, schedules, multiplier->representation()));
    }
    outputs.commit();
    return 0;
}

}  // namespace isovp
