// SystemC elaborates once in a process. So a command that simulates many times (kat, leak, validate, sweep)
// gives each simulation to a worker: a copy of this process, which answers with a text.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "platform/host/child_process.h"

namespace isovp {

class Worker {
public:
    struct Result {
        enum class Kind {
            answered,
            refused,  ///< the work threw InputError
            crashed,  ///< it threw anything else, or a signal ended it
        } kind;
        std::string text;  ///< the answer, or else what happened
    };

    /// Throws std::system_error if the host has no room for another process.
    explicit Worker(const std::function<std::string()>& work);

    /// Nothing while it runs. Once it has given the result, do not ask again.
    std::optional<Result> poll();

    const ChildProcess& process() const { return process_; }

private:
    ChildProcess process_;
};

/// Waits for a worker's answer. An InputError in the work is thrown again here. A stop signal ends the
/// worker, and throws Interrupted.
std::string in_worker(const std::function<std::string()>& work);

/// The same for the works numbered from 0, on all of the host's cores. `take` gets the answers in order.
/// `doing` is for the progress line.
void in_workers(const std::string& doing, std::size_t count,
                const std::function<std::string(std::size_t number)>& work,
                const std::function<void(std::size_t number, std::string answer)>& take);

}  // namespace isovp
