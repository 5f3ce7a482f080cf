#include "platform/commands/commands.h"
#include "platform/commands/console_run.h"
#include "platform/commands/progress_line.h"
#include "platform/host/output_file.h"
#include "platform/host/outputs.h"
#include "platform/instruments/debug/diagnosis.h"
#include "platform/instruments/leak/t_plot.h"
#include "platform/instruments/leak/taint_tracker.h"
#include "platform/run/simulation.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "platform/views/findings.h"
#include "platform/views/json_report.h"
#include "platform/views/json_text.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

namespace json = boost::json;

struct LeakVerdict {
    Status status;
    std::string message;
    std::string text;
    json::object fields;
};

std::string findings_table(const std::string& title, const std::vector<Finding>& findings) {
    if (findings.empty()) return "";
    TextTable table("llrl");
    table.add({title, "function", "times", ""});
    for (const Finding& finding : findings) {
        const StackFrame& origin = finding.origin();
        table.add({"  " + (origin.location.empty() ? fmt::format("{:#x}", origin.pc) : origin.location),
                   origin.function, with_commas(finding.count), finding.message});
    }
    return table.text() + "\n";
}

LeakVerdict follow_secrets(const Job& job, const LeakOptions& options, Outputs& outputs) {
    TaintTracker tracker;
    Diagnosis diagnosis;
    ProgressLine progress(!options.quiet);
    const Report report = run_on_console(job, {&diagnosis, &tracker}, outputs, progress);

    LeakVerdict verdict{report.status,
                        report.message,
                        findings_text(report) + findings_table("Declassified at", tracker.declassifications) +
                            findings_table("Leaks at", tracker.leaks),
                        {{"leaks", findings_json(tracker.leaks)},
                         {"declassifications", findings_json(tracker.declassifications)},
                         {"secret_bytes", tracker.secret_bytes}}};
    if (!tracker.leaks.empty()) {
        verdict.status = Status::failed;
        verdict.message = counted(tracker.leaks.size(), "leak") +
                          (report.message.empty() ? "" : "; also, " + report.message);
    } else if (report.status == Status::passed && (tracker.secret_bytes == 0 || !tracker.unchecked.empty())) {
        verdict.status = Status::stopped;
        verdict.message = !tracker.unchecked.empty()
                              ? "not all was checked: " + tracker.unchecked
                              : "nothing was checked, since the firmware marks no secret with ISOVP_SECRET";
    } else if (report.status == Status::passed) {
        verdict.message = fmt::format("nothing that this run did in time depends on its {} secret bytes",
                                      tracker.secret_bytes);
    }
    return verdict;
}

LeakVerdict assess_power(Job& job, const LeakOptions& options, OutputFile* plot) {
    const unsigned traces = options.tvla.value_or(0);
    ProgressLine progress(!options.quiet);
    const TvlaResult result =
        run_tvla(job, {traces, options.cycles, options.from, options.fixed_only},
                 [&](unsigned done) { progress.update(0, fmt::format("trace {} of {}", done, traces)); });
    progress.clear();
    if (plot != nullptr) plot->write(t_plot_svg(result));

    json::array leaks;
    json::array places;
    TextTable table("llrl");
    table.add({"Above 4.5", "on", "|t|", ""});
    for (const auto& [function, location, on_coprocessor, t] : result.places) {
        const char* unit = on_coprocessor ? "coprocessor" : "cpu";
        places.push_back(
            {{"kind", "power"}, {"function", function}, {"location", location}, {"unit", unit}, {"t", t}});
        if (t <= t_threshold) continue;
        leaks.push_back(places.back());
        table.add({"  " + function, unit, fmt::format("{:.1f}", t), location});
    }
    std::string message =
        fmt::format("|t| passes 4.5 in {} of {}, after {} traces of {}", leaks.size(),
                    counted(places.size(), "routine"), result.traces, counted(options.cycles, "cycle"));
    if (options.fixed_only) message += "; this is the control, in which no secret varies";
    if (!result.cut_off.empty()) message = result.cut_off + (places.empty() ? "" : "; " + message);
    return {!result.cut_off.empty() ? Status::stopped
            : leaks.empty()         ? Status::passed
                                    : Status::failed,
            message,
            t_plot_text(result) + "\n" + (leaks.empty() ? "" : table.text() + "\n"),
            {{"leaks", leaks},
             {"tvla", {{"traces", result.traces}, {"cycles", options.cycles}, {"routines", places}}}}};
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
    const LeakVerdict verdict =
        options.tvla ? assess_power(job, options, plot) : follow_secrets(job, options, outputs);

    const char* caveat = "This finds leaks in a model. It certifies no silicon.";
    if (!options.quiet || verdict.status != Status::passed)
        tell(fmt::format("\n{}{}: {}\n{}\n", verdict.text, name_of(verdict.status), verdict.message, caveat));
    if (json_file != nullptr) {
        json::object report = {{"schema", json_schema},
                               {"status", name_of(verdict.status)},
                               {"exit_code", static_cast<int>(verdict.status)},
                               {"message", verdict.message},
                               {"config", config_json(job.settings)}};
        report.insert(verdict.fields.begin(), verdict.fields.end());
        report["notes"] = json::array{caveat};
        json_file->write(json_text(report));
    }
    outputs.commit();
    return static_cast<int>(verdict.status);
}

}  // namespace isovp
