// Names a point by all that its result depends on, so that a stored result is found only while it holds.
#pragma once

#include <map>

#include "platform/scenario/settings.h"

namespace isovp {

/// It reads each file once, so a later change shows only to another Fingerprinter.
class Fingerprinter {
public:
    Fingerprinter();

    /// 32 hex digits of a digest of this program, of every setting, of the files that settings name, and of
    /// the firmware, which it builds if need be. Throws InputError if one of those cannot be had.
    std::string of(const Settings& settings);

    /// Of each file that it has read, by its path.
    const std::map<std::string, std::string>& file_digests() const { return file_digests_; }

private:
    const std::string& file_digest(const std::string& path);

    std::string program_digest_;
    std::map<std::string, std::string> file_digests_;
};

}  // namespace isovp
