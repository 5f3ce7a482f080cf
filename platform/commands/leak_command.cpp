#include "platform/commands/commands.h"
#include "platform/commands/console_run.h"
#include "platform/instruments/debug/diagnosis.h"
#include "platform/instruments/leak/t_plot.h"
#include "platform/instruments/leak/verdict.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "platform/views/json_report.h"
#include "platform/views/json_text.h"

namespace isovp {
namespace {

LeakVerdict follow_secrets(const Job& job, bool variable_multiply, Outputs& outputs) {
    TaintTracker tracker(variable_multiply);
    Diagnosis diagnosis;
    return timing_verdict(run_on_console(job, {&diagnosis, &tracker}, outputs), tracker);
}

LeakVerdict assess_power(Job& job, const TvlaPlan& plan, OutputFile* plot) {
    const TvlaResult result = run_tvla(job, plan);
    if (plot != nullptr) plot->write(t_plot_svg(result));
    return power_verdict(plan, result);
}

}  // namespace

int leak_command(const LeakOptions& options) {
    ScenarioJob job = prepare_job(load_settings(options.scenario, options.overrides));
    if (!job.soc.devices.empty())
        throw InputError("{}: leak cannot follow secrets through a device; check a scenario without it",
                         job.soc.devices[0].origins.at("library"));
    Outputs outputs(job.settings.files);
    OutputFile* json_file = outputs.open("--json", options.json);
    OutputFile* plot = outputs.open("--plot", options.plot);
    const TvlaPlan plan{options.tvla.value_or(0), options.cycles, options.from, options.fixed_only};
    const LeakVerdict verdict = options.tvla ? assess_power(job, plan, plot)
                                             : follow_secrets(job, options.variable_multiply, outputs);

    const char* caveat = "This finds leaks in a model. It certifies no silicon.";
    if (!options.quiet || verdict.status != Status::passed)
        tell(fmt::format("\n{}{}: {}\n{}\n", verdict.text, name_of(verdict.status), verdict.message, caveat));
    if (json_file != nullptr) {
        boost::json::object report = outcome_json(
            verdict.status, {{"message", verdict.message}, {"config", config_json(job.settings)}});
        report.insert(verdict.fields.begin(), verdict.fields.end());
        report["notes"] = boost::json::array{caveat};
        json_file->write(json_text(report));
    }
    outputs.commit();
    return static_cast<int>(verdict.status);
}

}  // namespace isovp
