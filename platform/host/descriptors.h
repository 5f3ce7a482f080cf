// File descriptors: those that a path such as /dev/stdout names, and waiting for one until a stop signal.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace isovp {

/// Closes its descriptor, unless that is -1.
class OwnedDescriptor {
public:
    explicit OwnedDescriptor(int descriptor) : descriptor_(descriptor) {}
    OwnedDescriptor(const OwnedDescriptor&) = delete;
    OwnedDescriptor& operator=(const OwnedDescriptor&) = delete;
    ~OwnedDescriptor();

    int get() const { return descriptor_; }

private:
    int descriptor_;
};

/// If a standard stream came closed, the next file to be opened would take its place. This fills the place
/// with a descriptor on which every use fails, as it would on a closed one.
///
/// Standard output belongs to the firmware's console and to reports. So it moves to another descriptor, and
/// what SystemC or a user's library prints goes to standard error.
void reserve_standard_streams();

/// The descriptor to which it has moved.
int standard_output();

/// The path with its links followed, also one whose target does not exist yet. It stops at the name of one
/// of this process's descriptors.
std::string link_target(const std::string& path);

/// 1 for /dev/stdout, 3 for /dev/fd/3, and the same for a link to them.
std::optional<int> descriptor_named(const std::string& path);

/// As `open`, which waits for the other end of a named pipe. Throws Interrupted after a stop signal.
int open_waiting(const std::string& path, int flags);

/// A copy of a descriptor that the process inherited. Gives -1 and EBADF for any other.
int duplicate_inherited(int descriptor);

/// As `read`, but it waits even if the descriptor does not block. Throws Interrupted after a stop signal.
long read_waiting(int descriptor, char* buffer, std::size_t size);

/// Returns 0 or the error. After a stop signal, a slow reader has only a moment more; then it is EINTR.
int write_all(int descriptor, std::string_view text);

}  // namespace isovp
