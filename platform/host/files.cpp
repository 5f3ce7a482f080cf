#include "platform/host/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <codecvt>
#include <cstring>
#include <filesystem>
#include <locale>
#include <memory>
#include <utility>

#include "ip/core/error.h"
#include "ip/core/spelling.h"

namespace isovp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_prefix = ".isovp-";
constexpr std::string_view draft_extension = ".part";

std::string from_utf16(const std::string& bytes, const std::string& path) {
    const std::size_t low = bytes[0] == '\xFF' ? 0 : 1;
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        units += static_cast<char16_t>(byte(i + low) | byte(i + 1 - low) << 8);
    }
    try {
        return std::wstring_convert<std::codecvt_utf8_utf16<char16_t>, char16_t>().to_bytes(units);
    } catch (const std::range_error&) {
        throw InputError("{}: this is broken UTF-16; save the file as UTF-8", path);
    }
}

bool is_stream(const std::string& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    return fs::exists(status) && (!fs::is_regular_file(status) || starts_with(path, "/dev/std"));
}

}  // namespace

std::string resolved(const std::string& path) {
    std::error_code error;
    const fs::path result = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : result.string();
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
    std::string bytes;
    std::array<char, 1 << 16> buffer;
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file.get()));
        if (bytes.size() > max_bytes) {
            throw InputError("{}: the file is larger than the limit of {} KiB; is it the right one?", path,
                             max_bytes / 1024);
        }
    }
    if (!file || std::ferror(file.get()) != 0) {
        throw InputError("cannot read {}: {}; check the path", printable(path), std::strerror(errno));
    }
    return bytes;
}

std::string read_text_file(const std::string& path, std::size_t max_bytes) {
    std::string bytes = read_file(path, max_bytes);
    if (starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF")) bytes = from_utf16(bytes, path);
    if (bytes.find('\0') != std::string::npos)
        throw InputError("{}: this is not a text file; is it the right one?", path);
    std::string text;
    for (std::size_t i = starts_with(bytes, "\xEF\xBB\xBF") ? 3 : 0; i < bytes.size(); ++i) {
        if (bytes[i] != '\r') {
            text += bytes[i];
        } else if (bytes[i + 1] != '\n') {
            text += '\n';
        }
    }
    return text;
}

OutputFile::OutputFile(std::string path, Draft draft) : path_(std::move(path)) {
    if (path_.empty()) fail(ENOENT);
    if (path_ == "-") {
        file_ = stdout;
    } else if (isovp::is_stream(path_)) {
        file_ = std::fopen(path_.c_str(), "ab");
    } else {
        target_ = resolved(path_);
        if (access(target_.c_str(), W_OK) != 0 && errno != ENOENT) fail(errno);
        open_draft(draft);
        struct stat earlier {};
        if (file_ != nullptr && stat(target_.c_str(), &earlier) == 0) fchmod(fileno(file_), earlier.st_mode);
    }
    if (file_ == nullptr) fail(errno);
}

void OutputFile::open_draft(Draft draft) {
    draft_ = fs::path(target_).replace_filename(
        fmt::format("{}{}-{}{}", draft_prefix, getpid(), static_cast<void*>(this), draft_extension));
    const int descriptor =
        draft != Draft::named && access("/proc/self/fd", X_OK) == 0
            ? open(fs::path(target_).parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
            : -1;
    nameless_ = descriptor >= 0;
    file_ = nameless_ ? fdopen(descriptor, "wb") : std::fopen(draft_.c_str(), "wbxe");
}

/// A link cannot replace a file. So only a new file gets its own name at once, and needs no draft's.
void OutputFile::name_draft(std::FILE* file) {
    const std::string source = fmt::format("/proc/self/fd/{}", fileno(file));
    const auto link_as = [&](const std::string& name) {
        return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    };
    if (link_as(target_)) {
        draft_.clear();
    } else if (!link_as(draft_)) {
        error_ = errno;
    }
}

OutputFile::~OutputFile() {
    if (file_ != nullptr && file_ != stdout) std::fclose(file_);
    if (!draft_.empty()) std::remove(draft_.c_str());
}

void OutputFile::write(std::string_view text) {
    if (error_ == 0 && std::fwrite(text.data(), 1, text.size(), file_) != text.size()) error_ = errno;
}

void OutputFile::commit() {
    std::FILE* file = std::exchange(file_, nullptr);
    if (std::fflush(file) != 0 && error_ == 0) error_ = errno;
    if (nameless_ && error_ == 0) name_draft(file);
    if (file != stdout && std::fclose(file) != 0 && error_ == 0) error_ = errno;
    if (error_ != 0) fail(error_);
    if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail(errno);
    draft_.clear();
}

void OutputFile::fail(int error) const {
    throw InputError("cannot write {}: {}; choose another place",
                     path_ == "-" ? "to standard output" : "'" + printable(path_) + "'",
                     std::strerror(error));
}

void write_file(const std::string& path, std::string_view text) {
    OutputFile file(path, OutputFile::Draft::nameless_if_possible);
    file.write(text);
    file.commit();
}

void make_folder(const std::string& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw InputError("cannot make {}: {}; choose another folder", in_quotes(folder), error.message());
}

void remove_drafts(const std::string& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const fs::path name = entry.path().filename();
        if (starts_with(name.string(), draft_prefix) && name.extension() == draft_extension)
            fs::remove(entry, ignored);
    }
}

bool same_file(const std::string& a, const std::string& b) {
    if (a == "-" || b == "-") return a == b;
    return !is_stream(a) && resolved(a) == resolved(b);
}

}  // namespace isovp
