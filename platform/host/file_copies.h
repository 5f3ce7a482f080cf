// Files that a process on another host needs, though it may have no compiler, no cache and no sight of the
// originals: built firmware, compiled RTL, and the libraries of users' devices.
#pragma once

#include <functional>
#include <string>

namespace isovp {

/// The content that has this name: what this process or its parent has made before, or else a saved copy, or
/// else what `make` gives. If that throws InputError, so does each later call, without another try.
const std::string& made_once(const std::string& name, const std::function<std::string()>& make);

/// Adds a user's file to those that `save_copies` writes.
void keep_copy_of(const std::string& path);

/// Writes all that this process has made or kept.
void save_copies(const std::string& folder);

/// From here on, `made_once` and `file_or_copy` look in a folder that `save_copies` has filled.
void use_copies(const std::string& folder);

/// The path of the file's copy, if this host lacks the file and there is a copy. Otherwise `path` itself.
std::string file_or_copy(const std::string& path);

}  // namespace isovp
