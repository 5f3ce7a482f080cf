#include "platform/cpu/semihosting.h"

#include <cerrno>
#include <string_view>

namespace isovp {
namespace {

enum Call : std::uint64_t {
    sys_open = 0x01,
    sys_close = 0x02,
    sys_writec = 0x03,
    sys_write0 = 0x04,
    sys_write = 0x05,
    sys_read = 0x06,
    sys_readc = 0x07,
    sys_iserror = 0x08,
    sys_istty = 0x09,
    sys_seek = 0x0a,
    sys_flen = 0x0c,
    sys_clock = 0x10,
    sys_time = 0x11,
    sys_errno = 0x13,
    sys_get_cmdline = 0x15,
    sys_exit = 0x18,
    sys_exit_extended = 0x20,
    sys_elapsed = 0x30,
    sys_tickfreq = 0x31,
};

constexpr std::uint64_t failure = ~std::uint64_t{0};
constexpr std::uint64_t application_exit = 0x20026;
constexpr std::uint64_t ticks_per_second = 1'000'000;
constexpr std::size_t max_open_files = 64;

/// The magic, and two features: the extended exit, and separate handles for output and errors.
constexpr std::string_view features = "SHFB\x03";

}  // namespace

std::uint64_t Semihosting::call(std::uint64_t number, std::uint64_t argument, Picoseconds now) {
    block_ = argument;
    const std::uint64_t ticks = now / (picoseconds_per_second / ticks_per_second);
    switch (number) {
        case sys_open: return open();
        case sys_close:
        case sys_write:
        case sys_read:
        case sys_istty:
        case sys_seek:
        case sys_flen: return on_file(number);
        case sys_writec: return 1 - services_.print(argument, 1);
        case sys_write0: services_.print(argument, never, true); return 0;
        case sys_readc: {
            const std::optional<char> c = services_.get();
            return c ? static_cast<unsigned char>(*c) : failure;
        }
        case sys_iserror: return field(0) >> (8 * word_bytes_ - 1);
        case sys_clock: return ticks / (ticks_per_second / 100);
        case sys_time: return ticks / ticks_per_second;
        case sys_elapsed: return services_.write(argument, &ticks, sizeof ticks) ? 0 : fail(EFAULT);
        case sys_tickfreq: return ticks_per_second;
        case sys_errno: return error_;
        case sys_get_cmdline: return give_command_line();
        case sys_exit: return word_bytes_ == 4 ? exit(argument, 0) : exit(field(0), field(1));
        case sys_exit_extended: return exit(field(0), field(1));
        default: return fail(ENOSYS);
    }
}

void Semihosting::reset() {
    files_.clear();
    error_ = 0;
}

std::uint64_t Semihosting::field(unsigned index) const {
    std::uint64_t value = 0;
    services_.read(block_ + index * word_bytes_, &value, word_bytes_);
    return value;
}

std::uint64_t Semihosting::fail(unsigned error) {
    error_ = error;
    return failure;
}

std::uint64_t Semihosting::open() {
    constexpr std::uint64_t longest_name = 32;
    std::string name(std::min(field(2), longest_name), '\0');
    services_.read(field(0), name.data(), name.size());
    if (name != ":tt" && name != ":semihosting-features") return fail(ENOENT);
    if (files_.size() == max_open_files) return fail(EMFILE);
    std::uint64_t handle = 1;
    while (files_.count(handle) != 0) ++handle;
    files_[handle] = {name == ":tt"};
    return handle;
}

// Some C libraries take the handles 0 to 2 for the console without opening them.
std::uint64_t Semihosting::on_file(std::uint64_t number) {
    const auto found = files_.find(field(0));
    if (found == files_.end() && field(0) > 2) return fail(EBADF);
    File console{true};
    File& file = found == files_.end() ? console : found->second;
    switch (number) {
        case sys_close: files_.erase(field(0)); return 0;
        case sys_write: return field(2) - (file.is_console ? services_.print(field(1), field(2)) : 0);
        case sys_read: return read(file);
        case sys_istty: return file.is_console ? 1 : 0;
        case sys_seek: file.position = field(1); return 0;
        default: return file.is_console ? 0 : features.size();
    }
}

/// Like a write, it returns the number of bytes that are left.
std::uint64_t Semihosting::read(File& file) {
    std::uint64_t left = field(2);
    for (std::uint64_t address = field(1); left != 0; ++address, --left) {
        std::optional<char> c = file.is_console ? services_.get() : std::nullopt;
        if (!file.is_console && file.position < features.size()) c = features[file.position++];
        if (!c || !services_.write(address, &*c, 1)) break;
    }
    return left;
}

std::uint64_t Semihosting::give_command_line() {
    const std::uint64_t length = command_line_.size();
    const bool given = length < field(1) && services_.write(field(0), command_line_.c_str(), length + 1) &&
                       services_.write(block_ + word_bytes_, &length, word_bytes_);
    return given ? 0 : fail(E2BIG);
}

std::uint64_t Semihosting::exit(std::uint64_t reason, std::uint64_t code) const {
    services_.exit(reason == application_exit ? static_cast<unsigned>(code) : 1);
    return 0;
}

}  // namespace isovp
