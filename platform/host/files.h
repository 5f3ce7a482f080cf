// Reading users' files, and writing results so that a failure spoils no earlier file.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace isovp {

/// Throws InputError if the file cannot be read or is longer than `max_bytes`.
std::string read_file(const std::string& path, std::size_t max_bytes);

/// As UTF-8 with no byte order mark and with `\n` line ends, however it was saved.
std::string read_text_file(const std::string& path, std::size_t max_bytes);

/// A result file. It is written beside its place, and takes that place only on `commit`.
class OutputFile {
public:
    /// Of a nameless draft, even a killed process leaves nothing. Some file systems, such as NFS, have none.
    enum class Draft { named, nameless_if_possible };

    /// `-` is standard output. Throws InputError if the file cannot be written.
    explicit OutputFile(std::string path, Draft draft = Draft::named);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// A failure is kept for `commit` to report.
    void write(std::string_view text);
    bool failed() const { return error_ != 0; }
    void commit();

    /// Standard output, a pipe or a device.
    bool is_stream() const { return target_.empty(); }

private:
    void open_draft(Draft draft);
    void name_draft(std::FILE* file);
    [[noreturn]] void fail(int error) const;

    std::string path_;
    std::string target_;
    std::string draft_;
    std::FILE* file_ = nullptr;
    bool nameless_ = false;
    int error_ = 0;
};

/// All of it or nothing, whenever the process ends.
void write_file(const std::string& path, std::string_view text);

/// Absolute, and without links. A path that has no such form, such as that of a pipe, stays as it is.
std::string resolved(const std::string& path);

/// With its parents. It may exist.
void make_folder(const std::string& folder);

/// Removes the drafts that killed processes have left in a folder.
void remove_drafts(const std::string& folder);

/// Whether writing to one of the paths would replace the other.
bool same_file(const std::string& a, const std::string& b);

}  // namespace isovp
