// A folder for a tool's work, which goes away with all of its content.
#pragma once

#include <string>

#include "platform/host/descriptors.h"

namespace isovp {

/// It lies in $TMPDIR, or else in /tmp. Making one also removes those that killed processes have left there.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::string& path() const { return path_; }

private:
    std::string path_;
    OwnedDescriptor lock_;  ///< the kernel releases it when the process ends, in whatever way
};

}  // namespace isovp
