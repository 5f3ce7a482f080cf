// Names a point by all that its result depends on, so that a stored result is found only while it holds.
#pragma once

#include <map>

#include "platform/scenario/settings.h"

namespace isovp {

struct Fingerprint {
    /// 32 hex digits. The last 8 are of this host's libraries that isovp links to.
    std::string name;
    bool complete = true;      ///< false if the point may read something that the name does not cover
    Texts files_to_copy = {};  ///< for a cluster's nodes

    /// The nodes of a cluster may have other builds of the system's libraries, so this leaves those out.
    bool has_inputs_of(const std::string& other_name) const;
};

/// It reads each file once, so a later change shows only to another Fingerprinter.
class Fingerprinter {
public:
    Fingerprinter();

    /// Covers this program, every setting, the files that settings name, what devices link to, and the
    /// firmware and RTL, which it builds if need be. Throws InputError if one of those cannot be had.
    Fingerprint of(const Settings& settings);

    /// Of each file that it has read, by its path.
    const std::map<std::string, std::string>& file_digests() const { return file_digests_; }

private:
    const std::string& file_digest(const std::string& path, std::size_t max_bytes);

    std::string program_digest_;
    std::string host_digest_;
    std::map<std::string, std::string> file_digests_;
};

}  // namespace isovp
