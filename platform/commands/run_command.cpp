#include "platform/cli/commands.h"
#include "platform/cli/console_run.h"
#include "platform/cli/outputs.h"
#include "platform/cli/progress_line.h"
#include "platform/cli/trace_output.h"
#include "platform/debug/diagnosis.h"
#include "platform/debug/gdb_server.h"
#include "platform/debug/logs.h"
#include "platform/debug/profiler.h"
#include "platform/host/shell.h"
#include "platform/page/run_page.h"
#include "platform/report/findings.h"
#include "platform/report/json_report.h"
#include "platform/report/json_text.h"
#include "platform/report/summary.h"
#include "platform/scenario/loader.h"
#include "platform/soc/simulation.h"
#include "platform/trace/commit_log.h"
#include "platform/trace/power_log.h"
#include "platform/trace/tracer.h"

namespace isovp {
namespace {

std::string command_line(const Options& options) {
    Texts words = {"isovp", "run", options.scenario};
    for (const std::string& setting : options.overrides) words.insert(words.end(), {"--set", setting});
    return shell_command(words);
}

/// The instruments that the options ask for. Each comes after those that it relies on.
class Instruments {
public:
    Instruments(const Options& options, const Settings& settings, Outputs& outputs, ProgressLine& progress) {
        add<Diagnosis>();
        // It comes before the observers, since it may move the CPU before the others see an instruction.
        if (options.gdb) {
            add<GdbServer>(*options.gdb, [&](std::optional<unsigned> port) {
                progress.clear();
                outputs.console().flush();
                if (port) tell(fmt::format("Waiting for GDB: target remote 127.0.0.1:{}\n", *port));
            });
        }
        if (OutputFile* file = outputs.open("--profile", options.profile)) add<Profiler>(*file);

        Sampler* sampler = options.vcd || options.power || options.html
                               ? &add<Sampler>(settings, options.vcd.has_value())
                               : nullptr;
        if (options.vcd || options.instruction_trace || options.bus_trace || options.commit_log)
            add_traces(options, settings, outputs, sampler);
        if (!options.power && !options.html) return;
        const History& history = add<History>(*sampler);
        if (OutputFile* file = outputs.open("--power", options.power))
            add<PowerLog>(*file, *sampler, history);
        if (OutputFile* file = outputs.open("--html", options.html))
            add<RunPage>(*file, history, command_line(options));
    }

    std::vector<Instrument*> all() const {
        std::vector<Instrument*> all;
        for (const auto& instrument : owned_) all.push_back(instrument.get());
        return all;
    }

private:
    template <class Kind, class... Arguments>
    Kind& add(Arguments&&... arguments) {
        return static_cast<Kind&>(
            *owned_.emplace_back(std::make_unique<Kind>(std::forward<Arguments>(arguments)...)));
    }

    void add_traces(const Options& options, const Settings& settings, Outputs& outputs, Sampler* sampler) {
        auto& window = add<TraceWindow>(settings);
        if (OutputFile* file = outputs.open("--instruction-trace", options.instruction_trace))
            add<InstructionLog>(*file, window);
        if (OutputFile* file = outputs.open("--bus-trace", options.bus_trace)) add<BusLog>(*file, window);
        if (OutputFile* file = outputs.open("--commit-log", options.commit_log))
            add<CommitLog>(*file, window);
        if (!options.vcd) return;
        trace_ =
            open_trace(*options.vcd, outputs, settings, window.span(), automatic_detail(settings, window));
        add<Tracer>(*trace_, window, *sampler);
    }

    std::unique_ptr<TraceFile> trace_;
    std::vector<std::unique_ptr<Instrument>> owned_;
};

}  // namespace

int run_command(const Options& options) {
    const Stopwatch stopwatch;
    const Job job = prepare_job(load_settings(options.scenario, options.overrides));
    const Settings& settings = job.settings;
    Outputs outputs(settings.files);
    OutputFile* json = outputs.open("--json", options.json);

    ProgressLine progress(!options.quiet);
    const Instruments instruments(options, settings, outputs, progress);
    Report report = run_on_console(job, instruments.all(), outputs, progress);
    report.wall_s = stopwatch.seconds();

    if (!options.quiet) {
        tell(summary_text(report, settings));
    } else {
        if (report.status != Status::passed)
            tell(fmt::format("isovp: {}: {}\n", name_of(report.status), report.message));
        // Those that follow the scenario's own say that a file lacks something.
        for (std::size_t i = job.warnings.size(); i < report.warnings.size(); ++i)
            tell(fmt::format("isovp: {}\n", report.warnings[i]));
        tell(findings_text(report));
    }
    if (json != nullptr) json->write(json_text(report_json(report, settings)));
    outputs.commit();
    return static_cast<int>(report.status);
}

}  // namespace isovp
