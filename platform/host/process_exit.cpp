#include "platform/host/process_exit.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <optional>

namespace isovp {
namespace {

constexpr int exit_before_verdict = 3;

pid_t guarded_process = 0;
std::optional<int> settled_code;
std::function<void(const std::string&)> complaint;

/// Returns if the process may end with that code.
void check_exit(std::optional<int> code) {
    if (getpid() != guarded_process || (settled_code && code == settled_code)) return;
    if (settled_code) exit_at_once(*settled_code);
    complaint(
        "a device or RTL called exit, but only the firmware may end a run; to stop one, throw an "
        "exception or use $fatal");
    exit_at_once(exit_before_verdict);
}

}  // namespace

void forbid_exit(std::function<void(const std::string&)> complain) {
    if (guarded_process == 0) {
        on_exit([](int code, void* /*unused*/) { check_exit(code); }, nullptr);
        std::at_quick_exit([] { check_exit(std::nullopt); });
    }
    guarded_process = getpid();
    complaint = std::move(complain);
}

void inherit_ban_on_exit() {
    if (guarded_process != 0) guarded_process = getpid();
}

void settle_exit_code(int code) { settled_code = code; }

void exit_for_library(int code) {
    check_exit(code);
    exit_at_once(code);
}

void exit_at_once(int code) {
    for (;;) syscall(SYS_exit_group, code);
}

}  // namespace isovp
