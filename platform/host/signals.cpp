#include "platform/host/signals.h"

#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>

#include "platform/host/process_exit.h"

namespace isovp {
namespace {

constexpr suseconds_t tick_us = 100'000;
constexpr int ticks_of_grace = 5;
constexpr int ticks_for_users_code = 8;
constexpr int exit_stopped = 3;

volatile std::sig_atomic_t received = 0;
volatile std::sig_atomic_t ticks = 0;                   ///< since the signal
volatile std::sig_atomic_t last_tick = ticks_of_grace;  ///< it ends the process

/// Without SA_RESTART, so that a blocked system call returns.
void handle(int number, void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    sigaction(number, &action, nullptr);
}

[[noreturn]] void end_at_once() {
    constexpr std::string_view message = "isovp: stopped by a signal\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    exit_at_once(exit_stopped);
}

void on_tick(int /*number*/) {
    ticks = ticks + 1;
    if (ticks >= last_tick) end_at_once();
}

// `timeout` and some shells send a signal twice in a row, which is no second Ctrl-C.
void on_stop_signal(int number) {
    if (number == SIGINT && stop_is_overdue()) end_at_once();
    if (received != 0) return;
    received = number;
    handle(SIGALRM, on_tick);
    const itimerval every_tick{{0, tick_us}, {0, tick_us}};
    setitimer(ITIMER_REAL, &every_tick, nullptr);
}

}  // namespace

Interrupted::Interrupted() : std::runtime_error(std::string("interrupted by ") + stop_signal()) {}

void catch_stop_signals() {
    const bool under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
    sigset_t handled;
    sigemptyset(&handled);
    sigaddset(&handled, SIGALRM);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (number != SIGHUP || !under_nohup) handle(number, on_stop_signal);
        sigaddset(&handled, number);
    }
    sigprocmask(SIG_UNBLOCK, &handled, nullptr);
    // A reader that went away, or a file past its size limit, shows as a failed write.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // If it came ignored, children would vanish with their exit codes.
    std::signal(SIGCHLD, SIG_DFL);
}

void promise_orderly_stop() { last_tick = std::numeric_limits<std::sig_atomic_t>::max(); }

void expect_users_code() { last_tick = ticks + ticks_for_users_code; }

const char* stop_signal() {
    switch (received) {
        case SIGINT: return "Ctrl-C";
        case SIGTERM: return "SIGTERM";
        case SIGHUP: return "SIGHUP";
        default: return nullptr;
    }
}

bool stop_is_overdue() { return ticks >= ticks_of_grace; }

void end_by_broken_pipe() {
    std::signal(SIGPIPE, SIG_DFL);
    std::raise(SIGPIPE);
    exit_at_once(128 + SIGPIPE);  // the signal came blocked
}

}  // namespace isovp
