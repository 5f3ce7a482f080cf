// A folder for a tool's work, which goes away with all of its content.
#pragma once

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"

namespace isovp {

class TemporaryFolder {
public:
    TemporaryFolder() {
        const char* chosen = std::getenv("TMPDIR");
        const std::string parent = chosen != nullptr && *chosen != 0 ? chosen : "/tmp";
        path_ = std::filesystem::absolute(parent) / "isovp-XXXXXX";
        if (mkdtemp(path_.data()) == nullptr) {
            throw InputError("cannot make a folder in {}: {}; set TMPDIR to another place", in_quotes(parent),
                             std::strerror(errno));
        }
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace isovp
