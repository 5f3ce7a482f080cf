#include "platform/instruments/debug/replay/open_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "platform/host/descriptors.h"

namespace isovp {
namespace {

/// One of them, the listing's own, is closed already.
std::vector<int> open_descriptors() {
    std::vector<int> descriptors;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored))
        descriptors.push_back(std::stoi(entry.path().filename()));
    return descriptors;
}

bool is_writable(int descriptor) {
    const int flags = fcntl(descriptor, F_GETFL);
    return flags >= 0 && (flags & O_ACCMODE) != O_RDONLY;
}

void redirect(int descriptor, int to) {
    dup3(to, descriptor, (fcntl(descriptor, F_GETFD) & FD_CLOEXEC) != 0 ? O_CLOEXEC : 0);
}

}  // namespace

// The process opens all of its own with O_CLOEXEC.
OpenFiles::OpenFiles() {
    for (const int descriptor : open_descriptors()) {
        struct stat file {};
        if ((descriptor == standard_output() || fcntl(descriptor, F_GETFD) == 0) &&
            fstat(descriptor, &file) == 0)
            inherited_.emplace(file.st_dev, file.st_ino);
    }
}

bool OpenFiles::can_rewind(int descriptor) const {
    struct stat file {};
    return fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) &&
           inherited_.count({file.st_dev, file.st_ino}) == 0 && (fcntl(descriptor, F_GETFL) & O_APPEND) == 0;
}

void OpenFiles::note_positions() {
    positions_.clear();
    for (const int descriptor : open_descriptors()) {
        struct stat file {};
        if (can_rewind(descriptor) && fstat(descriptor, &file) == 0)
            positions_.push_back({descriptor, lseek(descriptor, 0, SEEK_CUR), file.st_size});
    }
}

void OpenFiles::rewind() const {
    for (const auto& [descriptor, offset, length] : positions_) {
        if (is_writable(descriptor)) std::ignore = ftruncate(descriptor, length);
        lseek(descriptor, offset, SEEK_SET);
    }
}

void OpenFiles::mute(const std::vector<int>& except) {
    if (!muted_.empty()) return;
    std::vector<int> streams;
    for (const int descriptor : open_descriptors()) {
        if (is_writable(descriptor) && !can_rewind(descriptor) &&
            std::find(except.begin(), except.end(), descriptor) == except.end())
            streams.push_back(descriptor);
    }
    const OwnedDescriptor nowhere(open("/dev/null", O_RDWR | O_CLOEXEC));
    for (const int descriptor : streams) {
        muted_.push_back({descriptor, fcntl(descriptor, F_DUPFD_CLOEXEC, 0)});
        redirect(descriptor, nowhere.get());
    }
}

// The replay may have closed a stream, and its number may now be another file's.
void OpenFiles::unmute() {
    struct stat nowhere {};
    stat("/dev/null", &nowhere);
    for (const auto& [descriptor, original] : muted_) {
        struct stat file {};
        if (fstat(descriptor, &file) == 0 && file.st_rdev == nowhere.st_rdev) redirect(descriptor, original);
        close(original);
    }
    muted_.clear();
}

}  // namespace isovp
