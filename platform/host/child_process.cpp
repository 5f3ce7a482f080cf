#include "platform/host/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <utility>

#include "platform/host/descriptors.h"
#include "platform/host/machine.h"
#include "platform/host/process_exit.h"
#include "platform/host/progress.h"

namespace isovp {
namespace {

constexpr int exit_after_exception = 1;

[[noreturn]] void run_as_child(const std::function<int(int)>& work, int pipe, pid_t parent) {
    int code = exit_after_exception;
    show_progress(false);
    try {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() == parent) code = work(pipe);
    } catch (const std::exception& error) {
        answer_parent(pipe, error.what());
    }
    exit_at_once(code);  // the parent's files and buffers are not ours to close
}

int reap(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

}  // namespace

ChildProcess::ChildProcess(const std::function<int(int)>& work) : start_s_(host_time_s()) {
    const auto failure = [](int error) {
        return std::system_error(error, std::generic_category(), "cannot start a process");
    };
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw failure(errno);
    std::fflush(nullptr);
    const pid_t parent = getpid();
    id_ = fork();
    if (id_ == 0) run_as_child(work, ends[1], parent);
    const int error = errno;
    close(ends[1]);
    pipe_ = ends[0];
    if (id_ < 0) {
        close(pipe_);
        throw failure(error);
    }
    fcntl(pipe_, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
    close(pipe_);
    if (id_ < 0) return;
    send(SIGKILL);
    reap(id_);
}

std::optional<ChildProcess::Exit> ChildProcess::poll() {
    std::array<char, 1 << 14> buffer;
    ssize_t count = 0;
    while ((count = read(pipe_, buffer.data(), buffer.size())) > 0) output_.append(buffer.data(), count);
    if (count < 0) return std::nullopt;
    const int status = reap(std::exchange(id_, -1));
    if (WIFSIGNALED(status)) return Exit{-1, WTERMSIG(status), std::move(output_)};
    return Exit{WEXITSTATUS(status), 0, std::move(output_)};
}

void ChildProcess::send(int signal) const {
    if (id_ > 0) kill(id_, signal);
}

void ChildProcess::kill_group() const {
    if (id_ > 0) kill(-id_, SIGKILL);
}

double ChildProcess::age_s() const { return host_time_s() - start_s_; }

void ChildProcess::await_any(const std::vector<const ChildProcess*>& children) {
    constexpr int longest_ms = 100;
    std::vector<pollfd> pipes;
    pipes.reserve(children.size());
    for (const ChildProcess* child : children) pipes.push_back({child->pipe_, POLLIN, 0});
    ::poll(pipes.data(), pipes.size(), longest_ms);
    Progress::refresh();
}

bool answer_parent(int pipe, const std::string& text) {
    const bool written = write_all(pipe, text) == 0;
    return close(pipe) == 0 && written;
}

}  // namespace isovp
