#include "platform/host/worker.h"

#include <cstring>

#include "ip/core/error.h"
#include "platform/host/process_exit.h"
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
    promise_orderly_stop();
    Worker worker(work);
    std::optional<Worker::Result> result;
    while (stop_signal() == nullptr && !(result = worker.poll()))
        ChildProcess::await_any({&worker.process()});
    if (stop_signal() != nullptr || !result) throw Interrupted();
    if (result->kind == Worker::Result::Kind::refused) throw InputError("{}", result->text);
    if (result->kind == Worker::Result::Kind::crashed) throw std::runtime_error(result->text);
    return std::move(result->text);
}

}  // namespace isovp
