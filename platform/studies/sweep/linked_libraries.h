// The shared libraries whose code takes part in a run, as the host's loader finds them.
#pragma once

#include <string>
#include <vector>

namespace isovp {

/// The files of those that this process has loaded.
std::vector<std::string> loaded_library_files();

struct DeviceCode {
    /// What the device's library links to, also through others, beyond the program's own libraries.
    std::vector<std::string> linked;

    /// False if it does not load, or if any of that code can open a file, read the environment, or start a
    /// program.
    bool self_contained = false;
};

/// It loads each library once, in a child process.
const DeviceCode& device_code(const std::string& library);

}  // namespace isovp
