#include "platform/instruments/trace/power_log.h"

#include <fmt/format.h>

#include "platform/run/job.h"
#include "platform/run/run_view.h"
#include "platform/views/csv.h"

namespace isovp {

void PowerLog::attach(RunView& run) {
    bytes_left_ = 1e6 * run.job().trace.max_mb;
    std::vector<std::string> headings = {"start_s", "stop_s", "total_w"};
    for (const std::string& module : sampler_.modules()) headings.push_back(module + "_w");
    file_.write(csv_line(headings));
    if (!sampler_.has_fixed_interval()) return;
    sampler_.wants_every_interval = true;
    sampler_.listeners.emplace_back([this](const Interval& interval) {
        write(interval);
        return true;
    });
}

void PowerLog::write(const Interval& interval) {
    if (cut_) return;
    std::string line = fmt::format("{},{},{:.9g}", to_seconds(interval.before.time),
                                   to_seconds(interval.after.time), interval.total_power_w());
    for (std::size_t i = 0; i < sampler_.modules().size(); ++i)
        line += fmt::format(",{:.9g}", interval.power_w(i));
    line += '\n';
    bytes_left_ -= static_cast<double>(line.size());
    if (bytes_left_ >= 0) return file_.write(line);
    cut_ = interval.before.time;
    sampler_.wants_every_interval = false;
}

void PowerLog::finish(Report& report) {
    if (!sampler_.has_fixed_interval()) {
        for (const Interval& interval : history_.result().intervals()) write(interval);
    }
    report.peak = history_.result().peak;
    if (!cut_) return;
    report.warnings.push_back(
        fmt::format("The power log reached trace.max_mb at {} s, and ends there; raise power.interval_us.",
                    to_seconds(*cut_)));
}

}  // namespace isovp
