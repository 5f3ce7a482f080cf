// Ctrl-C and its relatives. They set a flag, so that a run can end with its report and trace complete.
//
// Until a command promises to look at that flag, a signal ends the process itself, half a second later. From
// then on, only a second Ctrl-C does. After the signal, every system call that blocks fails with EINTR within
// a tenth of a second.
#pragma once

#include <stdexcept>

namespace isovp {

/// Thrown where a stop signal ends work that has nothing to report.
struct Interrupted : std::runtime_error {
    Interrupted();
};

void catch_stop_signals();

/// From here on, the caller looks at `stop_signal` often, and has results to save when one arrives.
void promise_orderly_stop();

/// From here up to the next promise, a user's device or RTL may run, and never return. So a signal ends the
/// process if it has not come to that promise within 0.8 s.
void expect_users_code();

/// The name of the signal that has arrived, or null.
const char* stop_signal();

/// Whether the signal came so long ago that nothing may wait for another process any more.
bool stop_is_overdue();

/// Ends the process as a pipeline expects when its reader has left: by SIGPIPE, with no message.
[[noreturn]] void end_by_broken_pipe();

}  // namespace isovp
