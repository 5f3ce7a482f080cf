#include "platform/host/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <vector>

#include "ip/core/error.h"
#include "platform/host/descriptors.h"
#include "platform/host/digest.h"
#include "platform/host/files.h"
#include "platform/host/machine.h"
#include "platform/host/output_file.h"
#include "platform/host/progress.h"
#include "platform/host/signals.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/scan.h"

namespace isovp {
namespace {

constexpr std::size_t max_entry_bytes = std::size_t{1} << 30;
constexpr std::size_t digest_digits = 64;
constexpr std::size_t digits_in_name = 24;
constexpr std::uint32_t default_cache_mb = 2000;

/// An entry is its content, and then a digest of that content and of its inputs.
std::string seal(const std::string& content, const std::string& inputs) {
    return sha256(sha256(content) + inputs);
}

std::optional<std::string> read_entry(const std::string& path, const std::string& inputs) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
    try {
        const std::string entry = read_file(path, max_entry_bytes);
        std::string content = entry.substr(0, entry.size() - std::min(entry.size(), digest_digits));
        if (entry.substr(content.size()) != seal(content, inputs)) return std::nullopt;
        utimensat(AT_FDCWD, path.c_str(), nullptr, 0);  // its time is that of its last use
        return content;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Lets one of several runs make an entry while the others wait. Nothing depends on it: if the holder is
/// stuck, or the file system has no locks, they each make their own.
void await_turn(int lock) {
    constexpr double patience_s = 60;
    constexpr useconds_t pause_us = 20'000;
    const Progress progress("Waiting for another isovp, which builds the same");
    for (const Stopwatch waited;
         flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && waited.seconds() < patience_s;) {
        if (stop_signal() != nullptr) throw Interrupted();
        usleep(pause_us);
        Progress::refresh();
    }
}

/// $ISOVP_CACHE, else $XDG_CACHE_HOME/isovp, else ~/.cache/isovp. Empty if none of those is set.
std::string cache_folder() {
    for (const auto& [variable, below] :
         {std::pair("ISOVP_CACHE", ""), {"XDG_CACHE_HOME", "/isovp"}, {"HOME", "/.cache/isovp"}}) {
        const char* value = std::getenv(variable);
        if (value != nullptr && *value != 0) return value + std::string(below);
    }
    return "";
}

std::uintmax_t cache_limit_bytes() {
    const char* text = std::getenv("ISOVP_CACHE_MB");
    const auto megabytes = text == nullptr || *text == 0 ? default_cache_mb : number_in<std::uint32_t>(text);
    if (megabytes) return std::uintmax_t{*megabytes} * 1'000'000;
    throw InputError("ISOVP_CACHE_MB is {}; set it to a whole number of megabytes, such as {}",
                     in_quotes(text), default_cache_mb);
}

/// The user may have chosen a folder with other files in it.
bool is_entry_name(const std::string& name) {
    const std::size_t dash = name.find_last_not_of("0123456789abcdef");
    return dash != std::string::npos && name[dash] == '-' && name.size() - dash - 1 == digits_in_name;
}

/// Removes the locks and drafts of killed processes, and the oldest entries until the rest fit.
void tidy_cache(const std::string& folder, std::uintmax_t limit_bytes) {
    remove_abandoned_drafts(folder);
    std::error_code error;
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> entries;
    for (const auto& file : std::filesystem::directory_iterator(folder, error)) {
        const std::filesystem::path& path = file.path();
        if (!file.is_regular_file(error)) continue;
        if (is_entry_name(path.filename())) entries.emplace_back(file.last_write_time(error), path);
        if (path.extension() != ".lock" || !is_entry_name(path.stem())) continue;
        const OwnedDescriptor lock(open(path.c_str(), O_RDWR | O_CLOEXEC));
        if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0) std::filesystem::remove(path, error);
    }
    std::sort(entries.rbegin(), entries.rend());
    std::uintmax_t bytes = 0;
    for (const auto& [used, path] : entries) {
        const std::uintmax_t size = std::filesystem::file_size(path, error);
        if (!error && (bytes += size) > limit_bytes) std::filesystem::remove(path, error);
    }
}

}  // namespace

std::string where_it_is_kept(bool kept) {
    return kept ? "it is kept in " + printable(cache_folder())
                : "set ISOVP_CACHE to a folder that can keep it";
}

std::string cached(const std::string& name, const std::string& inputs,
                   const std::function<std::string(bool kept)>& make) {
    const std::string folder = cache_folder();
    const std::uintmax_t limit_bytes = cache_limit_bytes();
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
        if (content.size() + digest_digits <= std::min<std::uintmax_t>(limit_bytes, max_entry_bytes))
            write_file(path, content + seal(content, inputs));
    } catch (const InputError&) {
        return content;  // the disk is full, or the folder has gone
    }
    std::filesystem::remove(path + ".lock", ignored);
    tidy_cache(folder, limit_bytes);
    return content;
}

}  // namespace isovp
