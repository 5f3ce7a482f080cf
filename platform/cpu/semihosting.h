// Semihosting, as Arm specifies it: console, command line, clock and exit. It opens no file of the host, and
// its clock is the simulated one.
#pragma once

#include <map>
#include <string>

#include "ip/core/clock.h"
#include "platform/cpu/host_services.h"

namespace isovp {

class Semihosting {
public:
    Semihosting(unsigned register_bits, std::string command_line, HostServices services)
        : word_bytes_(register_bits / 8),
          command_line_(std::move(command_line)),
          services_(std::move(services)) {}

    /// A call that is unknown or fails gives −1.
    std::uint64_t call(std::uint64_t number, std::uint64_t argument, Picoseconds now);

    /// Closes all files.
    void reset();

private:
    struct File {
        bool is_console;  ///< else it is the list of features
        std::uint64_t position = 0;
    };

    std::uint64_t field(unsigned index) const;
    std::uint64_t fail(unsigned error);
    std::uint64_t open();
    std::uint64_t on_file(std::uint64_t number);
    std::uint64_t read(File& file);
    std::uint64_t give_command_line();
    std::uint64_t exit(std::uint64_t reason, std::uint64_t code) const;

    unsigned word_bytes_;
    std::string command_line_;
    HostServices services_;
    std::uint64_t block_ = 0;  ///< the present call's parameters
    std::map<std::uint64_t, File> files_;
    unsigned error_ = 0;
};

}  // namespace isovp
