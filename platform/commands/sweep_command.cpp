// `sweep`, and the command that its tasks run on a cluster.
#include <filesystem>

#include "platform/commands/commands.h"
#include "platform/host/machine.h"
#include "platform/host/outputs.h"
#include "platform/host/progress.h"
#include "platform/host/signals.h"
#include "platform/host/text/printable.h"
#include "platform/studies/sweep/local_runner.h"
#include "platform/studies/sweep/results_plot.h"
#include "platform/studies/sweep/results_views.h"
#include "platform/studies/sweep/slurm.h"
#include "platform/studies/sweep/slurm_runner.h"
#include "platform/studies/sweep/slurm_task.h"
#include "platform/views/json_report.h"
#include "platform/views/json_text.h"

namespace isovp {

int sweep_command(const SweepOptions& options) {
    const Stopwatch stopwatch;
    if (options.timeout_s && !(*options.timeout_s > 0 && *options.timeout_s <= 1e9))
        throw InputError("--timeout {}: write a number of seconds above 0, or leave it out",
                         *options.timeout_s);
    Slurm::check_options(options.sbatch);
    const Scenario scenario = load_scenario(options.scenario, options.overrides);
    Goals goals = read_goals(scenario.sweep,
                             {options.area, options.minimise, options.limits, options.parts, options.scope});
    const DesignSpace space(options.scenario, scenario, options.overrides, options.varied, goals.parts());
    const SweepFolder folder(
        options.out.value_or("sweep-" + std::filesystem::path(options.scenario).stem().string()));

    promise_orderly_stop();
    for (const std::string& key : space.unused_keys())
        announce(
            fmt::format("Note: {} is left out, since no point has that kind of multiplier.", printable(key)));
    Sweep sweep(space, folder, options.timeout_s.value_or(0));
    Outputs outputs(sweep.files());
    OutputFile* json = outputs.open("--json", options.json);
    if (options.slurm) {
        run_on_slurm(sweep, {options.sbatch, options.points_per_task, options.jobs});
    } else {
        run_locally(sweep, options.jobs.value_or(host_cores()));
    }

    const SweepProgress& progress = sweep.progress();
    if (progress.checked < progress.total) {
        tell("isovp: stopped before any point ran\n");
        return static_cast<int>(Status::stopped);
    }
    const Status status = sweep.status();
    const SweepResults results(space, std::move(goals), sweep.take_results());
    write_file(folder.path_of(SweepFolder::table_file), results_csv(results));
    write_file(folder.path_of(SweepFolder::page_file), results_page(results));
    write_file(folder.path_of(SweepFolder::plot_file), results_svg(results));
    write_file(folder.path_of(SweepFolder::latex_file), results_latex(results));

    if (json != nullptr) {
        boost::json::object report = outcome_json(status, results_json(results));
        report["schema"] = report_schema;
        report["host"] = {
            {"wall_s", stopwatch.seconds()}, {"ran", progress.ran}, {"reused", progress.reused}};
        json->write(json_text(report));
    }
    if (!options.quiet) outputs.print(front_text(results) + "\n");
    outputs.commit();
    if (!options.quiet || status != Status::passed) tell(ending_text(results, sweep, stopwatch.seconds()));
    return static_cast<int>(status);
}

int sweep_task_command(const SweepTaskOptions& options) {
    promise_orderly_stop();
    const std::optional<std::string> obstacle = run_task(options.task_file);
    if (obstacle) tell(fmt::format("isovp: stopped: {}\n", *obstacle));
    return static_cast<int>(obstacle ? Status::stopped : Status::passed);
}

}  // namespace isovp
