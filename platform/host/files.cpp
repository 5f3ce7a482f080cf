#include "platform/host/files.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <map>
#include <utility>

#include "ip/core/error.h"
#include "platform/host/descriptors.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

namespace fs = std::filesystem;

std::string from_utf16(const std::string& bytes, const std::string& path) {
    const std::size_t low = bytes[0] == '\xFF' ? 0 : 1;
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        units += static_cast<char16_t>(byte(i + low) | byte(i + 1 - low) << 8);
    }
    try {
        return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
    } catch (const boost::locale::conv::conversion_error&) {
        throw InputError("{}: this is broken UTF-16; save the file as UTF-8", printable(path));
    }
}

[[noreturn]] void cannot_read(const std::string& path) {
    throw InputError("cannot read {}: {}; check the path", printable(path), std::strerror(errno));
}

void check_size(const std::string& path, std::size_t size, std::size_t max_bytes) {
    if (size <= max_bytes) return;
    throw InputError("{}: the file is larger than the limit of {} KiB; is it the right one?", printable(path),
                     max_bytes / 1024);
}

/// Closes the descriptor.
std::string read_to_end(int descriptor, const std::string& path, std::size_t max_bytes) {
    if (descriptor < 0) cannot_read(path);
    const OwnedDescriptor owned(descriptor);
    std::string bytes;
    std::array<char, 1 << 16> buffer;
    while (const long count = read_waiting(descriptor, buffer.data(), buffer.size())) {
        if (count < 0) cannot_read(path);
        bytes.append(buffer.data(), count);
        check_size(path, bytes.size(), max_bytes);
    }
    return bytes;
}

}  // namespace

std::string resolved(const std::string& path) {
    std::error_code error;
    if (fs::is_fifo(path, error)) return fs::absolute(path, error);  // the link /dev/fd/N leads to no path
    const fs::path result = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : result.string();
}

std::string with_resolved_folder(const std::string& path) {
    const fs::path whole = path;
    return fs::path(resolved(whole.has_parent_path() ? whole.parent_path() : ".")) / whole.filename();
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) cannot_read(path);
    if (S_ISREG(status.st_mode)) {
        check_size(path, status.st_size, max_bytes);
        return read_to_end(open_waiting(path, O_RDONLY), path, max_bytes);
    }
    static std::map<std::pair<dev_t, ino_t>, std::string> streams;
    auto known = streams.find({status.st_dev, status.st_ino});
    if (known == streams.end()) {
        const std::optional<int> inherited = descriptor_named(path);
        const int descriptor = inherited ? duplicate_inherited(*inherited) : open_waiting(path, O_RDONLY);
        known =
            streams.emplace(std::pair(status.st_dev, status.st_ino), read_to_end(descriptor, path, max_bytes))
                .first;
    }
    check_size(path, known->second.size(), max_bytes);
    return known->second;
}

std::string read_text_file(const std::string& path, std::size_t max_bytes) {
    return decoded_text(read_file(path, max_bytes), path);
}

std::string decoded_text(std::string bytes, const std::string& path) {
    if (starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF")) bytes = from_utf16(bytes, path);
    if (bytes.find('\0') != std::string::npos)
        throw InputError("{}: this is not a text file in UTF-8; is it the right one?", printable(path));
    if (starts_with(bytes, "\xEF\xBB\xBF")) bytes.erase(0, 3);
    boost::replace_all(bytes, "\r\n", "\n");
    std::replace(bytes.begin(), bytes.end(), '\r', '\n');
    return bytes;
}

void make_folder(const std::string& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw InputError("cannot make {}: {}; choose another folder", in_quotes(folder), error.message());
}

}  // namespace isovp
