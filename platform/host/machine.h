// What the host offers this process: its time, its cores, and its own program file.
#pragma once

#include <string>

namespace isovp {

/// Seconds on a clock that never goes back.
double host_time_s();

class Stopwatch {
public:
    double seconds() const { return host_time_s() - start_s_; }

private:
    double start_s_ = host_time_s();
};

/// The cores that this process may use.
unsigned host_cores();

/// Eight hexadecimal digits that tell this host from others, for the names of files on a shared disk.
std::string host_tag();

/// A path by which other processes can run this program, for as long as this process lives.
std::string own_program_path();

/// The bytes of the running program, even if its file has been replaced since it started.
std::string own_program();

}  // namespace isovp
