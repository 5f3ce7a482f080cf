// Reading users' files, and the paths and folders that they name.
#pragma once

#include <string>

namespace isovp {

/// Throws InputError if the file cannot be read or is longer than `max_bytes`. A pipe gives its content only
/// once, so that is kept, and later calls get the same, in child processes too.
std::string read_file(const std::string& path, std::size_t max_bytes);

/// As UTF-8 with no byte order mark and with `\n` line ends, however it was saved.
std::string read_text_file(const std::string& path, std::size_t max_bytes);

/// The same for the bytes of a file that are already read.
std::string decoded_text(std::string bytes, const std::string& path);

/// Absolute, and without links. A path that has no such form, such as that of a pipe, stays as it is.
std::string resolved(const std::string& path);

/// The same for its folder. The file keeps the name that the user gave it, even if it is a link.
std::string with_resolved_folder(const std::string& path);

/// With its parents. It may exist.
void make_folder(const std::string& folder);

}  // namespace isovp
