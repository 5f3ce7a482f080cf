#include "platform/host/worker.h"

#include <csignal>
#include <cstring>
#include <map>

#include "ip/core/error.h"
#include "platform/host/machine.h"
#include "platform/host/process_exit.h"
#include "platform/host/progress.h"
#include "platform/host/signals.h"
#include "platform/host/text/printable.h"

namespace isovp {
namespace {

enum WorkerExit { with_answer = 0, unheard = 1, with_refusal = 2 };

int run_as_worker(const std::function<std::string()>& work, int pipe) {
    forbid_exit([pipe](const std::string& text) { answer_parent(pipe, text); });
    try {
        return answer_parent(pipe, work()) ? with_answer : unheard;
    } catch (const InputError& error) {
        return answer_parent(pipe, error.what()) ? with_refusal : unheard;
    }
}

/// By their numbers. Those that are left get a moment to end their tools and remove their folders.
struct RunningWorkers : std::map<std::size_t, Worker> {
    ~RunningWorkers() {
        constexpr double patience_s = 0.3;
        for (const auto& [number, worker] : *this) worker.process().send(SIGTERM);
        const Stopwatch waited;
        for (auto& [number, worker] : *this) {
            while (!worker.poll() && waited.seconds() < patience_s)
                ChildProcess::await_any({&worker.process()});
        }
    }
};

}  // namespace

Worker::Worker(const std::function<std::string()>& work)
    : process_([&](int pipe) { return run_as_worker(work, pipe); }) {}

std::optional<Worker::Result> Worker::poll() {
    std::optional<ChildProcess::Exit> exit = process_.poll();
    if (!exit) return std::nullopt;
    if (exit->code == with_answer) return Result{Result::Kind::answered, std::move(exit->output)};
    if (exit->code == with_refusal) return Result{Result::Kind::refused, std::move(exit->output)};
    if (exit->signal == 0)
        return Result{Result::Kind::crashed, "the simulator failed: " + printable(exit->output)};
    return Result{Result::Kind::crashed,
                  fmt::format("the simulator died of signal {} ({})", exit->signal, strsignal(exit->signal))};
}

std::string in_worker(const std::function<std::string()>& work) {
    std::string only;
    in_workers(
        "Simulating", 1, [&](std::size_t /*number*/) { return work(); },
        [&](std::size_t /*number*/, std::string answer) { only = std::move(answer); });
    return only;
}

void in_workers(const std::string& doing, std::size_t count,
                const std::function<std::string(std::size_t number)>& work,
                const std::function<void(std::size_t number, std::string answer)>& take) {
    promise_orderly_stop();
    Progress progress(doing, count);
    RunningWorkers running;
    std::map<std::size_t, Worker::Result> finished;
    const std::size_t cores = host_cores();
    for (std::size_t started = 0, taken = 0; taken < count;) {
        for (; started < count && running.size() < cores; ++started)
            running.try_emplace(started, [&work, started] { return work(started); });
        std::vector<const ChildProcess*> processes;
        processes.reserve(running.size());
        for (const auto& [number, worker] : running) processes.push_back(&worker.process());
        ChildProcess::await_any(processes);
        for (auto entry = running.begin(); entry != running.end();) {
            std::optional<Worker::Result> result = entry->second.poll();
            if (result) {
                finished.emplace(entry->first, std::move(*result));
                progress.advance();
            }
            entry = result ? running.erase(entry) : std::next(entry);
        }
        if (stop_signal() != nullptr) throw Interrupted();
        for (; finished.count(taken) != 0; ++taken) {
            Worker::Result result = std::move(finished.extract(taken).mapped());
            if (result.kind == Worker::Result::Kind::refused) throw InputError("{}", result.text);
            if (result.kind == Worker::Result::Kind::crashed) throw std::runtime_error(result.text);
            take(taken, std::move(result.text));
        }
    }
}

}  // namespace isovp
