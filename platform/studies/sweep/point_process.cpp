#include "platform/studies/sweep/point_process.h"

#include <csignal>

#include "ip/core/error.h"
#include "platform/host/machine.h"
#include "platform/host/signals.h"
#include "platform/instruments/debug/diagnosis.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "platform/studies/sweep/fingerprint.h"
#include "platform/studies/sweep/point_result.h"
#include "platform/views/json_report.h"
#include "platform/views/json_text.h"

namespace isovp {
namespace {

std::string simulate(const Settings& settings) {
    const Stopwatch stopwatch;
    try {
        const ScenarioJob job = prepare_job(settings);
        Report report = run_diagnosed(job);
        report.wall_s = stopwatch.seconds();
        return json_text(report_json(report, job.settings));
    } catch (const InputError& error) {
        return point_record(PointStatus::invalid, reason_of(error));
    }
}

/// The sweep has loaded these settings before, so an error in them now comes from a change to their files.
std::string point_file(const Settings& base, const PointOrder& order) {
    const Settings settings = with_overrides(base, order.overrides);
    std::string text = simulate(settings);
    if (stop_signal() != nullptr) throw InputError("interrupted by {}", stop_signal());
    if (!Fingerprinter().of(settings).has_inputs_of(order.fingerprint))
        throw InputError("its files changed while the sweep ran; run the sweep again");
    return text;
}

}  // namespace

PointProcess::PointProcess(const Settings& base, const PointOrder& order, double timeout_s)
    : timeout_s_(timeout_s), worker_([&] { return point_file(base, order); }) {}

std::optional<PointProcess::Ending> PointProcess::poll() {
    std::optional<Worker::Result> result = worker_.poll();
    if (!result) {
        timed_out_ = timeout_s_ > 0 && child().age_s() > timeout_s_;
        if (timed_out_) child().send(SIGKILL);
        return std::nullopt;
    }
    if (result->kind == Worker::Result::Kind::answered) return Ending{std::move(result->text), ""};
    if (result->kind == Worker::Result::Kind::refused) return Ending{std::nullopt, std::move(result->text)};
    if (!timed_out_) return Ending{point_record(PointStatus::crashed, result->text), ""};
    const std::string message =
        fmt::format("it ran out of time after {} s on the host; raise --timeout", timeout_s_);
    return Ending{point_record(PointStatus::stopped, message, timeout_s_), ""};
}

PointProcess::Ending PointProcess::wait() {
    for (;; ChildProcess::await_any({&child()})) {
        if (std::optional<Ending> ending = poll()) return std::move(*ending);
        if (stop_signal() != nullptr) return {std::nullopt, fmt::format("interrupted by {}", stop_signal())};
    }
}

}  // namespace isovp
