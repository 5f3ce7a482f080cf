#include "platform/commands/commands.h"
#include "platform/commands/console_run.h"
#include "platform/commands/rtl_reproduction.h"
#include "platform/commands/trace_output.h"
#include "platform/host/output_file.h"
#include "platform/host/outputs.h"
#include "platform/host/progress.h"
#include "platform/host/shell.h"
#include "platform/host/text/printable.h"
#include "platform/instruments/debug/diagnosis.h"
#include "platform/instruments/debug/gdb_server.h"
#include "platform/instruments/profile/coverage.h"
#include "platform/instruments/profile/profiler.h"
#include "platform/instruments/trace/commit_log.h"
#include "platform/instruments/trace/difference_waveform.h"
#include "platform/instruments/trace/logs.h"
#include "platform/instruments/trace/power_log.h"
#include "platform/instruments/trace/tracer.h"
#include "platform/run/simulation.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "platform/views/findings.h"
#include "platform/views/json_report.h"
#include "platform/views/json_text.h"
#include "platform/views/page/run_page.h"
#include "platform/views/summary.h"

namespace isovp {
namespace {

Picoseconds debugger_start(const RunOptions& options) {
    constexpr double latest_s = 1e6;
    const double seconds = options.gdb_at_s.value_or(0);
    if (seconds >= 0 && seconds <= latest_s) return to_picoseconds(seconds);
    throw InputError("--gdb-at {}: give a simulated time from 0 to {} seconds", seconds, latest_s);
}

/// The instruments that the options ask for.
class Instruments {
public:
    Instruments(const RunOptions& options, const Job& job, Outputs& outputs) {
        add<Diagnosis>();
        if (options.gdb) {
            add<GdbServer>(*options.gdb, debugger_start(options), [&](std::optional<unsigned> port) {
                remove_progress_line();
                outputs.console().flush();
                if (port) tell(fmt::format("Waiting for GDB: target remote 127.0.0.1:{}\n", *port));
            });
        }
        if (OutputFile* file = outputs.open("--profile", options.profile)) add<Profiler>(*file);
        if (OutputFile* file = outputs.open("--coverage", options.coverage))
            add<Coverage>(*file, file->is_stream() ? "" : options.coverage.value_or("") + ".sources");

        Sampler* sampler = options.vcd || options.power || options.html
                               ? &add<Sampler>(job, options.vcd.has_value())
                               : nullptr;
        if (options.vcd || options.instruction_trace || options.bus_trace || options.commit_log)
            add_traces(options, job, outputs, sampler);
        if (!options.power && !options.html) {
            if (sampler != nullptr) sampler->start_at(job.trace.limits.start);
            return;
        }
        history_ = &add<History>(*sampler);
        if (OutputFile* file = outputs.open("--power", options.power))
            add<PowerLog>(*file, *sampler, *history_);
    }

    /// Needs --html or --power.
    const RunHistory& history() const { return history_->result(); }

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

    void add_traces(const RunOptions& options, const Job& job, Outputs& outputs, Sampler* sampler) {
        auto& window = add<TraceWindow>(job);
        if (OutputFile* file = outputs.open("--instruction-trace", options.instruction_trace))
            add<InstructionLog>(*file, window);
        if (OutputFile* file = outputs.open("--bus-trace", options.bus_trace)) add<BusLog>(*file, window);
        if (OutputFile* file = outputs.open("--commit-log", options.commit_log))
            add<CommitLog>(*file, window);
        if (!options.vcd) return;
        trace_ = open_trace(*options.vcd, outputs, job, window.span(), automatic_detail(job, window));
        add<Tracer>(*trace_, window, *sampler);
    }

    const History* history_ = nullptr;
    std::unique_ptr<TraceFile> trace_;
    std::vector<std::unique_ptr<Instrument>> owned_;
};

/// A file that cannot be written must not hide the difference.
void add_waveform(Report& report, const std::string& path, const Job& job, Outputs& outputs) {
    try {
        write_difference_waveform(*outputs.open("--difference", path), report.rtl->waveform,
                                  Clock(job.soc.coprocessor.frequency_mhz));
        report.message += fmt::format(". {} has the last cycles of both", printable(path));
    } catch (const InputError& error) {
        report.warnings.push_back(fmt::format("There is no waveform of the difference: {}.", error.what()));
    }
}

/// `measure` tests the handshake and the corner cases just as a run does, and has those in its waveform.
std::string rtl_reproduction(const RtlFailure& failure, const RunOptions& options, const Job& job) {
    if (!failure.stretch && !failure.under_stress) return "";
    return how_to_reproduce(scenario_command(failure.under_stress ? "measure" : "run", options),
                            failure.under_stress ? std::nullopt : failure.stretch,
                            Clock(job.soc.coprocessor.frequency_mhz));
}

}  // namespace

int run_command(const RunOptions& options) {
    ScenarioJob job = prepare_job(load_settings(options.scenario, options.overrides));
    if (options.vcd) expose_rtl_signals(job, automatic_detail(job, TraceWindow(job)));
    const Stopwatch stopwatch;  // after any build of the firmware
    Outputs outputs(job.settings.files);
    OutputFile* json = outputs.open("--json", options.json);

    const Instruments instruments(options, job, outputs);
    OutputFile* html = outputs.open("--html", options.html);
    Report report = run_on_console(job, instruments.all(), outputs);
    report.wall_s = stopwatch.seconds();
    if (report.rtl && !report.rtl->waveform.empty()) add_waveform(report, options.difference, job, outputs);
    if (report.rtl && report.rtl->failure)
        report.message += rtl_reproduction(*report.rtl->failure, options, job);
    if (html != nullptr)
        html->write(
            run_page(report, instruments.history(), job, shell_command(scenario_command("run", options))));

    if (!options.quiet) {
        tell(summary_text(report, job, options.verbose));
    } else {
        if (const std::string verdict = verdict_text(report, job); verdict != name_of(Status::passed))
            tell(fmt::format("isovp: {}\n", verdict));
        // The job's own warnings come first, and are left out. The later ones tell of an incomplete output.
        for (std::size_t i = job.warnings.size(); i < report.warnings.size(); ++i)
            tell(fmt::format("isovp: {}\n", report.warnings[i]));
        tell(findings_text(report));
    }
    if (json != nullptr) json->write(json_text(report_json(report, job.settings)));
    outputs.commit();
    return static_cast<int>(report.status);
}

}  // namespace isovp
