// Writing results so that a failure spoils no earlier file.
#pragma once

#include <string>
#include <string_view>

namespace isovp {

/// A result file. It is written as a draft beside its place, and takes that place only on `commit`. The draft
/// has no name where the file system allows that, so even a killed process leaves nothing behind.
///
/// Standard output, an inherited descriptor, a pipe and a device are streams, and are written directly.
class OutputFile {
public:
    /// `-` is standard output. Throws InputError if the file cannot be written.
    explicit OutputFile(std::string path);
    /// Standard output or standard error, which may be closed as long as nothing is written.
    explicit OutputFile(int standard_stream);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// A failure is kept for `commit` to report. It is no failure if the reader of standard output has left.
    void write(std::string_view text);
    void flush();
    bool failed() const { return error_ != 0; }
    void commit();

    bool is_stream() const { return target_.empty(); }

private:
    void open_stream(int inherited);
    void open_draft();
    void send(std::string_view text);
    void name_draft();
    [[noreturn]] void fail(int error) const;

    std::string path_;
    std::string target_;
    std::string draft_;
    std::string buffer_;
    int descriptor_ = -1;
    int inherited_ = -1;  ///< the descriptor of which `descriptor_` is a copy
    bool nameless_ = false;
    int error_ = 0;
};

/// Whether a write to standard output has found that nobody reads it any more, as after `| head`.
bool standard_output_lost_its_reader();

/// `-`, a name such as /dev/stdout, or the file to which standard output is redirected.
bool is_standard_output(const std::string& path);

/// All of it or nothing, whenever the process ends.
void write_file(const std::string& path, std::string_view text);

/// A new name beside `path`, for a file that lives no longer than this process.
std::string draft_path(const std::string& path);

/// Removes the drafts that killed processes have left in a folder: all of them, for a caller that has the
/// folder to itself; or those of this host's processes that have ended.
void remove_drafts(const std::string& folder);
void remove_abandoned_drafts(const std::string& folder);

/// Equal for two paths if writing to one would replace the other. Empty for a device or a pipe.
std::string file_identity(const std::string& path);

}  // namespace isovp
