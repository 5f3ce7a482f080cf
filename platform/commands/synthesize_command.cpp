#include "ip/core/error.h"
#include "platform/commands/commands.h"
#include "platform/compiler/prime.h"
#include "platform/host/outputs.h"
#include "platform/host/signals.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/rtl_settings.h"
#include "platform/scenario/scenario_job.h"
#include "platform/synthesis/compare.h"
#include "platform/views/json_report.h"
#include "platform/views/json_text.h"

namespace isovp {
namespace {

/// Whether it has a coprocessor, and firmware that was built for its prime.
bool can_run_on_coprocessor(const Job& job) {
    const BigInt& prime = job.soc.coprocessor.prime;
    return job.image && job.has_coprocessor() &&
           routines::declared_prime(job.routines, /*built_in=*/true).value_or(prime) == prime;
}

}  // namespace

int synthesize_command(const SynthesizeOptions& options) {
    if (options.fpga != options.liberty.empty())
        throw InputError("give either --liberty FILE, for a cell library, or --fpga");
    if (options.fpga && options.netlist)
        throw InputError("--netlist needs --liberty; leave it out with --fpga");
    const Settings settings = load_settings(options.scenario, options.overrides);
    ScenarioJob job = options.whole ? prepare_job(with_coprocessor_rtl(settings), Purpose::run)
                                    : prepare_job(settings, Purpose::inspect_image);
    require_synthesizable(job, job.settings, options.whole);
    Texts inputs = job.settings.files;
    std::optional<CellLibrary> library;
    if (!options.fpga) {
        library = load_cell_library(options.liberty);
        inputs.insert(inputs.end(), library->paths.begin(), library->paths.end());
    }
    Outputs outputs(inputs);
    OutputFile* json_file = outputs.open("--json", options.json);
    OutputFile* netlist_file = outputs.open("--netlist", options.netlist);

    const bool is_users = job.soc.rtl.multiplier.has_value();
    promise_orderly_stop();
    const std::unique_ptr<Trial> trial =
        options.whole ? coprocessor_trial(job) : multiplier_trial(job, can_run_on_coprocessor(job));
    GateComparison comparison =
        library ? compare_in_library(*trial, job, *library, {options.products, netlist_file})
                : compare_on_fpga(*trial);
    if (is_users) {
        comparison.notes.emplace_back(
            "The model knows only your multiplier's timing. For runs and sweeps to use the gates' figures, "
            "add:");
        comparison.notes.push_back(comparison.as_settings);
    }

    if (json_file != nullptr) {
        boost::json::object report = {{"schema", json_schema}, {"config", config_json(job.settings)}};
        add_comparison(report, comparison);
        json_file->write(json_text(report));
    }
    if (!options.quiet) outputs.print(comparison_summary(comparison));
    outputs.commit();
    return 0;
}

}  // namespace isovp
