#include "platform/host/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <optional>

#include "ip/core/error.h"
#include "platform/host/descriptors.h"
#include "platform/host/digest.h"
#include "platform/host/files.h"
#include "platform/host/machine.h"
#include "platform/host/output_file.h"
#include "platform/host/signals.h"
#include "platform/host/text/printable.h"

namespace isovp {
namespace {

constexpr std::size_t max_entry_bytes = std::size_t{1} << 30;
constexpr std::size_t digest_digits = 64;
constexpr std::size_t digits_in_name = 24;

/// An entry is its content, and then a digest of that content and of its inputs.
std::string seal(const std::string& content, const std::string& inputs) {
    return sha256(sha256(content) + inputs);
}

std::optional<std::string> read_entry(const std::string& path, const std::string& inputs) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
    try {
        const std::string entry = read_file(path, max_entry_bytes);
        std::string content = entry.substr(0, entry.size() - std::min(entry.size(), digest_digits));
        if (entry.substr(content.size()) == seal(content, inputs)) return content;
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Lets one of several runs make an entry while the others wait. Nothing depends on it: if the holder is
/// stuck, or the file system has no locks, they each make their own.
void await_turn(int lock) {
    constexpr double patience_s = 60;
    constexpr useconds_t pause_us = 20'000;
    for (const Stopwatch waited;
         flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && waited.seconds() < patience_s;) {
        if (stop_signal() != nullptr) throw Interrupted();
        usleep(pause_us);
    }
}

}  // namespace

std::string cache_folder() {
    for (const auto& [variable, below] :
         {std::pair("ISOVP_CACHE", ""), {"XDG_CACHE_HOME", "/isovp"}, {"HOME", "/.cache/isovp"}}) {
        const char* value = std::getenv(variable);
        if (value != nullptr && *value != 0) return value + std::string(below);
    }
    return "";
}

std::string where_it_is_kept(bool kept) {
    return kept ? "it is kept in " + printable(cache_folder())
                : "set ISOVP_CACHE to a folder that can keep it";
}

std::string cached(const std::string& name, const std::string& inputs,
                   const std::function<std::string(bool kept)>& make) {
    const std::string folder = cache_folder();
    if (folder.empty()) return make(false);
    const std::string path = fmt::format("{}/{}-{}", folder, name, sha256(inputs).substr(0, digits_in_name));
    if (std::optional<std::string> content = read_entry(path, inputs)) return *content;

    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    const OwnedDescriptor lock(open((path + ".lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666));
    if (lock.get() < 0) return make(false);
    await_turn(lock.get());
    if (std::optional<std::string> content = read_entry(path, inputs)) return *content;
    std::string content = make(true);
    try {
        std::filesystem::remove(path, ignored);
        write_file(path, content + seal(content, inputs));
    } catch (const InputError&) {
        return content;  // the disk is full, or the folder has gone
    }
    std::filesystem::remove(path + ".lock", ignored);
    return content;
}

}  // namespace isovp
