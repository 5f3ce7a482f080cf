#include "platform/host/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <utility>

#include "ip/core/error.h"
#include "platform/host/descriptors.h"
#include "platform/host/files.h"
#include "platform/host/machine.h"
#include "platform/host/progress.h"
#include "platform/host/signals.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

namespace fs = std::filesystem;

// A draft is called .isovp-HOST-PROCESS-NUMBER.part.
constexpr std::string_view draft_prefix = ".isovp-";
constexpr std::string_view draft_extension = ".part";
constexpr std::size_t buffer_bytes = 1 << 16;

bool reader_left = false;

std::string own_draft_prefix() { return fmt::format("{}{}-", draft_prefix, host_tag()); }

template <class Condition>
void remove_drafts_if(const std::string& folder, Condition condition) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
        const fs::path name = entry->path().filename();
        if (starts_with(name.native(), draft_prefix) && name.extension() == draft_extension &&
            condition(name))
            std::remove(entry->path().c_str());
    }
}

bool is_device_or_pipe(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    if (path_.empty()) fail(ENOENT);
    if (const auto inherited = is_standard_output(path_) ? STDOUT_FILENO : descriptor_named(path_)) {
        open_stream(*inherited);
        if ((fcntl(descriptor_, F_GETFL) & O_ACCMODE) == O_RDONLY) error_ = EBADF;
    } else if (is_device_or_pipe(path_)) {
        descriptor_ = open_waiting(path_, O_WRONLY | O_APPEND);
    } else {
        target_ = link_target(path_);
        if (access(target_.c_str(), W_OK) != 0 && errno != ENOENT) fail(errno);
        open_draft();
    }
    if (descriptor_ < 0) fail(errno);
    if (failed()) {
        close(descriptor_);
        fail(error_);
    }
}

OutputFile::OutputFile(int standard_stream) { open_stream(standard_stream); }

// Opening it again by its name would lose its position, and the `>>` of a shell.
void OutputFile::open_stream(int inherited) {
    inherited_ = inherited;
    descriptor_ = duplicate_inherited(inherited);
}

void OutputFile::open_draft() {
    constexpr mode_t anyone = 0666;
    draft_ = draft_path(target_);
    if (access("/proc/self/fd", X_OK) == 0)
        descriptor_ = open(fs::path(target_).parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, anyone);
    nameless_ = descriptor_ >= 0;
    if (!nameless_) descriptor_ = open(draft_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, anyone);
    struct stat earlier {};
    if (descriptor_ >= 0 && stat(target_.c_str(), &earlier) == 0) fchmod(descriptor_, earlier.st_mode);
}

/// The system call `link` cannot replace an existing file. So a new file gets its final name at once, but one
/// that replaces another first gets a draft's name, and is then renamed.
void OutputFile::name_draft() {
    const std::string source = fmt::format("/proc/self/fd/{}", descriptor_);
    const auto link_as = [&](const std::string& name) {
        return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    };
    if (link_as(target_)) {
        draft_.clear();
    } else if (!link_as(draft_)) {
        error_ = errno;
    }
}

OutputFile::~OutputFile() {
    if (is_stream()) flush();
    if (descriptor_ >= 0) close(descriptor_);
    if (!draft_.empty()) std::remove(draft_.c_str());
}

void OutputFile::write(std::string_view text) {
    if (buffer_.size() + text.size() >= buffer_bytes) flush();
    if (text.size() < buffer_bytes) {
        buffer_ += text;
    } else {
        send(text);
    }
}

void OutputFile::flush() {
    send(buffer_);
    buffer_.clear();
}

void OutputFile::send(std::string_view text) {
    if (inherited_ == STDOUT_FILENO || inherited_ == STDERR_FILENO) make_way_for(descriptor_, text);
    if (error_ == 0) error_ = write_all(descriptor_, text);
    if (error_ != EPIPE || inherited_ != STDOUT_FILENO) return;
    reader_left = true;
    error_ = 0;
}

void OutputFile::commit() {
    flush();
    if (nameless_ && error_ == 0) name_draft();
    if (close(std::exchange(descriptor_, -1)) != 0 && error_ == 0) error_ = errno;
    if (error_ == EINTR && stop_signal() != nullptr) throw Interrupted();
    if (error_ != 0) fail(error_);
    if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail(errno);
    draft_.clear();
}

void OutputFile::fail(int error) const {
    const std::string name = inherited_ == STDOUT_FILENO   ? "to standard output"
                             : inherited_ == STDERR_FILENO ? "to standard error"
                                                           : "'" + printable(path_) + "'";
    throw InputError("cannot write {}: {}; choose another place", name, std::strerror(error));
}

bool standard_output_lost_its_reader() { return reader_left; }

bool is_standard_output(const std::string& path) {
    if (path == "-" || descriptor_named(path) == STDOUT_FILENO) return true;
    if (descriptor_named(path) == standard_output())
        return false;  // the process's own copy, which no user gave
    struct stat file {};
    struct stat output {};
    return stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode) &&
           fstat(standard_output(), &output) == 0 && file.st_dev == output.st_dev &&
           file.st_ino == output.st_ino;
}

void write_file(const std::string& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

std::string draft_path(const std::string& path) {
    static unsigned count = 0;
    return fs::path(with_resolved_folder(path))
        .replace_filename(fmt::format("{}{}-{}{}", own_draft_prefix(), getpid(), count++, draft_extension));
}

void remove_drafts(const std::string& folder) {
    remove_drafts_if(folder, [](const std::string& /*name*/) { return true; });
}

void remove_abandoned_drafts(const std::string& folder) {
    const std::string prefix = own_draft_prefix();
    remove_drafts_if(folder, [&](const std::string& name) {
        const pid_t owner = starts_with(name, prefix) ? std::atoi(name.c_str() + prefix.size()) : 0;
        return owner > 0 && kill(owner, 0) != 0 && errno == ESRCH;
    });
}

std::string file_identity(const std::string& path) {
    if (is_standard_output(path)) return "-";
    return is_device_or_pipe(path) ? "" : resolved(link_target(path));
}

}  // namespace isovp
