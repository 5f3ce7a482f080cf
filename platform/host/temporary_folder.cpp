#include "platform/host/temporary_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "ip/core/error.h"
#include "platform/host/machine.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

constexpr std::string_view work_folder_prefix = "isovp-";

/// A folder gets it once it is locked. It names the host, since on NFS other hosts do not see that lock.
std::string locked_extension() { return ".work" + host_tag(); }

int open_folder(const std::string& path) {
    return open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

void remove_abandoned_folders(const std::string& parent) {
    const std::string extension = locked_extension();
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
        const std::filesystem::path& path = entry.path();
        if (!starts_with(path.filename().string(), work_folder_prefix) || path.extension() != extension)
            continue;
        const OwnedDescriptor folder(open_folder(path));
        struct stat status {};
        if (fstat(folder.get(), &status) == 0 && status.st_uid == geteuid() &&
            flock(folder.get(), LOCK_EX | LOCK_NB) == 0)
            std::filesystem::remove_all(path, ignored);
    }
}

std::string new_work_folder() {
    const char* chosen = std::getenv("TMPDIR");
    const std::string parent = chosen != nullptr && *chosen != 0 ? chosen : "/tmp";
    remove_abandoned_folders(parent);
    std::string path = std::filesystem::absolute(parent) / fmt::format("{}XXXXXX", work_folder_prefix);
    if (mkdtemp(path.data()) != nullptr) return path;
    throw InputError("cannot make a folder in {}: {}; set TMPDIR to another place", in_quotes(parent),
                     std::strerror(errno));
}

}  // namespace

TemporaryFolder::TemporaryFolder() : path_(new_work_folder()), lock_(open_folder(path_)) {
    const std::string locked = path_ + locked_extension();
    if (flock(lock_.get(), LOCK_EX) == 0 && rename(path_.c_str(), locked.c_str()) == 0) path_ = locked;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace isovp
