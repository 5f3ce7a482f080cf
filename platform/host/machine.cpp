#include "platform/host/machine.h"

#include <boost/container_hash/hash.hpp>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <climits>
#include <fstream>
#include <limits>
#include <thread>
#include <vector>

#include "ip/core/error.h"
#include "platform/host/files.h"

namespace isovp {
namespace {

constexpr const char* own_path = "/proc/self/exe";

}  // namespace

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

std::string own_program() { return read_file(own_path, std::numeric_limits<std::size_t>::max()); }

std::size_t own_program_checksum() {
    std::ifstream file(own_path, std::ios::binary);
    if (!file) throw InputError("cannot read {}; mount /proc", own_path);
    std::vector<char> piece(1 << 16);
    std::size_t checksum = 0;
    while (file.read(piece.data(), static_cast<std::streamsize>(piece.size())).gcount() != 0)
        boost::hash_range(checksum, piece.data(), piece.data() + file.gcount());
    return checksum;
}

}  // namespace isovp
