#include "platform/studies/sweep/folder.h"

#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "ip/core/error.h"
#include "platform/host/files.h"
#include "platform/host/output_file.h"
#include "platform/host/text/printable.h"
#include "platform/views/json_input.h"
#include "platform/views/json_text.h"

namespace isovp {
namespace {

namespace fs = std::filesystem;

constexpr int folder_format = 2;
constexpr std::string_view format_file = "sweep.json";
constexpr std::string_view points_folder = "points";
constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

std::string file_of(const std::string& fingerprint) {
    return fmt::format("{}/{}.json", points_folder, fingerprint);
}

std::string format_text() { return json_text(boost::json::object{{"format", folder_format}}); }

}  // namespace

std::optional<PointResult> PointStore::load(const std::string& fingerprint) const {
    const std::string path = fs::path(folder_) / file_of(fingerprint);
    if (access(path.c_str(), R_OK) != 0) return std::nullopt;
    std::optional<PointResult> result = parse_point_file(read_file(path, max_file_bytes));
    if (result) result->file = file_of(fingerprint);
    return result;
}

void PointStore::save(const std::string& fingerprint, const std::string& text) const {
    write_file(fs::path(folder_) / file_of(fingerprint), text);
}

void PointStore::forget(const std::string& fingerprint) const {
    std::error_code ignored;
    fs::remove(fs::path(folder_) / file_of(fingerprint), ignored);
}

void PointStore::refresh() const {
    std::error_code ignored;
    const fs::directory_iterator opened(fs::path(folder_) / points_folder, ignored);
}

SweepFolder::SweepFolder(std::string path) : path_(std::move(path)) {
    if (path_ == "-")
        throw InputError("--out {}: a sweep writes many files; name a folder", in_quotes(path_));
    make(path_);
    std::error_code ignored;
    if (!fs::exists(path_of(format_file), ignored)) adopt();
    const double format = stored_format();
    lock();
    if (format < folder_format) upgrade();
    make(path_of(points_folder));
    remove_drafts(path_of(points_folder));
}

std::string SweepFolder::path_of(std::string_view name) const { return fs::path(path_) / name; }

std::vector<std::string> SweepFolder::own_paths() const {
    return {path_of(format_file), path_of(points_folder), path_of(table_file),  path_of(page_file),
            path_of(plot_file),   path_of(latex_file),    path_of(slurm_folder)};
}

void SweepFolder::make(const std::string& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error = {errno, std::generic_category()};
    if (error)
        throw InputError("cannot write to the folder '{}': {}; choose another with --out", printable(folder),
                         error.message());
}

void SweepFolder::require_free(const std::string& path) {
    std::error_code ignored;
    if (fs::exists(fs::symlink_status(path, ignored)))
        throw InputError(
            "{} is in the way, and no sweep wrote it; move it, or choose another folder with --out",
            printable(path));
}

void SweepFolder::adopt() const {
    for (const std::string& path : own_paths()) require_free(path);
    write_file(path_of(format_file), format_text());
}

// Format 1 had no table.tex. Its reports stay as they are, and are converted when they are read. The format's
// file is rewritten in place, since it holds the lock.
void SweepFolder::upgrade() const {
    require_free(path_of(latex_file));
    const std::string text = format_text();
    const int file = fileno(lock_.get());
    const auto length = static_cast<ssize_t>(text.size());
    if (pwrite(file, text.data(), text.size(), 0) != length || ftruncate(file, length) != 0)
        throw InputError("cannot write '{}': {}; choose another folder with --out",
                         printable(path_of(format_file)), std::strerror(errno));
}

double SweepFolder::stored_format() const {
    const std::string path = path_of(format_file);
    const double format =
        field_at<double>(json_or_null(read_file(path, max_file_bytes)), "/format").value_or(0);
    if (format > folder_format) {
        throw InputError(
            "{}: this folder has format {}, but this isovp reads only up to {}; use a later isovp, or choose "
            "another folder with --out",
            printable(path), format, folder_format);
    }
    if (format != 1 && format != folder_format)
        throw InputError("{}: no sweep wrote this file; move it, or choose another folder with --out",
                         printable(path));
    return format;
}

void SweepFolder::lock() {
    const std::string path = path_of(format_file);
    lock_.reset(std::fopen(path.c_str(), "r+e"));
    if (!lock_)
        throw InputError("cannot write '{}': {}; choose another folder with --out", printable(path),
                         std::strerror(errno));
    // Some cluster file systems have no locks. A sweep is sound without one; two would only repeat work.
    if (lockf(fileno(lock_.get()), F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN))
        throw InputError("another sweep is running in '{}'; wait for it, or choose another folder with --out",
                         printable(path_));
}

}  // namespace isovp
