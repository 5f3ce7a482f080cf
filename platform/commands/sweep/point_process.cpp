#include "platform/sweep/point_process.h"

#include <csignal>
#include <cstring>

#include "ip/core/error.h"
#include "ip/core/spelling.h"
#include "platform/debug/diagnosis.h"
#include "platform/host/machine.h"
#include "platform/host/signals.h"
#include "platform/report/json_report.h"
#include "platform/report/json_text.h"
#include "platform/scenario/loader.h"
#include "platform/sweep/fingerprint.h"
#include "platform/sweep/point_result.h"

namespace isovp {
namespace {

/// Apart from those that ChildProcess gives to exceptions.
enum ChildExit { with_file = 0, with_excuse = 3, unheard = 4 };

std::string simulate(const Settings& settings) {
    const Stopwatch stopwatch;
    try {
        const Job job = prepare_job(settings);
        Report report = run_diagnosed(job);
        report.wall_s = stopwatch.seconds();
        return json_text(report_json(report, job.settings));
    } catch (const InputError& error) {
        return point_record(PointStatus::invalid, reason_of(error));
    }
}

/// The sweep has loaded these settings before, so an error in them now comes from a change to their files.
int be_point(const Settings& base, const PointOrder& order, int pipe) {
    const auto answer = [&](ChildExit exit, const std::string& text) {
        return answer_parent(pipe, text) ? exit : unheard;
    };
    try {
        const Settings settings = with_overrides(base, order.overrides);
        const std::string text = simulate(settings);
        if (stop_signal() != nullptr)
            return answer(with_excuse, fmt::format("interrupted by {}", stop_signal()));
        if (Fingerprinter().of(settings) != order.fingerprint)
            return answer(with_excuse, "its files changed while the sweep ran; run the sweep again");
        return answer(with_file, text);
    } catch (const InputError& error) {
        return answer(with_excuse, error.what());
    }
}

}  // namespace

PointProcess::PointProcess(const Settings& base, const PointOrder& order, double timeout_s)
    : timeout_s_(timeout_s), child_([&](int pipe) { return be_point(base, order, pipe); }) {}

std::optional<PointProcess::Ending> PointProcess::poll() {
    std::optional<ChildProcess::Exit> exit = child_.poll();
    if (!exit) {
        timed_out_ = timeout_s_ > 0 && child_.age_s() > timeout_s_;
        if (timed_out_) child_.send(SIGKILL);
        return std::nullopt;
    }
    if (exit->code == with_file) return Ending{std::move(exit->output), ""};
    if (exit->code == with_excuse) return Ending{std::nullopt, std::move(exit->output)};
    if (timed_out_) {
        const std::string message =
            fmt::format("it ran out of time after {} s on the host; raise --timeout", timeout_s_);
        return Ending{point_record(PointStatus::stopped, message, timeout_s_), ""};
    }
    const std::string message = exit->signal != 0 ? fmt::format("the simulator died of signal {} ({})",
                                                                exit->signal, strsignal(exit->signal))
                                                  : "internal error: " + printable(exit->output);
    return Ending{point_record(PointStatus::crashed, message), ""};
}

PointProcess::Ending PointProcess::wait() {
    for (;; ChildProcess::await_any({&child_})) {
        if (std::optional<Ending> ending = poll()) return std::move(*ending);
        if (stop_signal() != nullptr) return {std::nullopt, fmt::format("interrupted by {}", stop_signal())};
    }
}

}  // namespace isovp
