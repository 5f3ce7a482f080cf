#include "platform/host/descriptors.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "platform/host/files.h"
#include "platform/host/signals.h"
#include "platform/host/text/scan.h"

namespace isovp {
namespace {

namespace fs = std::filesystem;

/// As many as Linux follows.
constexpr int max_links = 40;

int real_standard_output = STDOUT_FILENO;

/// Needs a path whose folder is resolved.
std::optional<int> own_descriptor(const fs::path& path) {
    const fs::path folder = path.parent_path();
    if (folder != "/proc/self/fd" && folder != "/proc/" + std::to_string(getpid()) + "/fd")
        return std::nullopt;
    return number_in<int>(path.filename().native());
}

void await(int descriptor, short event) {
    pollfd wanted{descriptor, event, 0};
    poll(&wanted, 1, -1);
}

}  // namespace

OwnedDescriptor::~OwnedDescriptor() {
    if (descriptor_ >= 0) close(descriptor_);
}

void reserve_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
    real_standard_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
}

int standard_output() { return real_standard_output; }

std::string link_target(const std::string& path) {
    fs::path current = with_resolved_folder(path);
    for (int links = 0; links < max_links && !own_descriptor(current); ++links) {
        std::error_code no_link;
        const fs::path target = fs::read_symlink(current, no_link);
        if (no_link) break;
        current = with_resolved_folder(current.parent_path() / target);
    }
    return current;
}

std::optional<int> descriptor_named(const std::string& path) { return own_descriptor(link_target(path)); }

int open_waiting(const std::string& path, int flags) {
    for (;;) {
        const int descriptor = open(path.c_str(), flags | O_CLOEXEC);
        if (descriptor >= 0 || errno != EINTR) return descriptor;
        if (stop_signal() != nullptr) throw Interrupted();
    }
}

// The process opens all of its own with O_CLOEXEC.
int duplicate_inherited(int descriptor) {
    if (descriptor == STDOUT_FILENO) return fcntl(real_standard_output, F_DUPFD_CLOEXEC, 0);
    if (fcntl(descriptor, F_GETFD) == 0) return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    errno = EBADF;
    return -1;
}

long read_waiting(int descriptor, char* buffer, std::size_t size) {
    for (;;) {
        const ssize_t count = read(descriptor, buffer, size);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count;
        if (errno == EAGAIN) await(descriptor, POLLIN);
        if (stop_signal() != nullptr) throw Interrupted();
    }
}

int write_all(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t count = write(descriptor, text.data(), text.size());
        if (count >= 0) {
            text.remove_prefix(count);
            continue;
        }
        if (errno != EINTR && errno != EAGAIN) return errno;
        if (stop_is_overdue()) return EINTR;
        if (errno == EAGAIN) await(descriptor, POLLOUT);
    }
    return 0;
}

}  // namespace isovp
