#include "platform/host/machine.h"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <climits>
#include <limits>
#include <thread>

#include "platform/host/files.h"

namespace isovp {

double host_time_s() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

unsigned host_cores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return std::max(1U, std::thread::hardware_concurrency());
}

std::string host_tag() {
    std::array<char, HOST_NAME_MAX + 1> host{};
    gethostname(host.data(), host.size() - 1);
    return fmt::format("{:08x}", static_cast<std::uint32_t>(std::hash<std::string_view>()(host.data())));
}

std::string own_program_path() { return fmt::format("/proc/{}/exe", getpid()); }

std::string own_program() { return read_file("/proc/self/exe", std::numeric_limits<std::size_t>::max()); }

}  // namespace isovp
