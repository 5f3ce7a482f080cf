// A copy of this process, for a worker or for a tool.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace isovp {

/// A copy of this process that answers through a pipe. It outlives neither this object nor this process.
class ChildProcess {
public:
    struct Exit {
        int code = 0;    ///< -1 if a signal ended it
        int signal = 0;  ///< 0 if none did
        std::string output;
    };

    /// `work` runs in the child. It gets the pipe, and returns the exit code. Throws std::system_error if the
    /// host has no room for another process.
    explicit ChildProcess(const std::function<int(int pipe)>& work);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Takes what the child has written. Nothing while it runs; once it has given the exit, do not ask again.
    std::optional<Exit> poll();

    void send(int signal) const;
    /// For a child that leads a process group of its own.
    void kill_group() const;
    double age_s() const;

    /// Returns when one of them has news or a signal arrives, and after a tenth of a second at the latest.
    static void await_any(const std::vector<const ChildProcess*>& children);

private:
    pid_t id_ = -1;
    int pipe_ = -1;
    double start_s_;
    std::string output_;
};

/// For a child: writes the text and closes the pipe. False if the parent did not get it all.
bool answer_parent(int pipe, const std::string& text);

}  // namespace isovp
