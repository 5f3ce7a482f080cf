// The files that a command writes. All are opened before the work starts, so that a bad path costs no time.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "platform/host/output_file.h"

namespace isovp {

class Outputs {
public:
    /// No output may replace one of the `inputs`, or another output.
    explicit Outputs(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {}

    /// Null if the option was not given.
    OutputFile* open(std::string_view option, const std::optional<std::string>& path);

    /// For an output that has a writer of its own: checks its path, and adds its last step to `commit`.
    void claim(std::string_view option, const std::string& path);
    void on_commit(std::function<void()> step) { steps_.push_back(std::move(step)); }

    /// Whether one of the files is standard output.
    bool takes_standard_output() const { return takes_standard_output_; }

    /// Standard output; or standard error, if a file has taken that.
    OutputFile& console();

    /// Whether there is no point in going on: the reader of standard output has left, and there is no other
    /// file to write.
    bool has_no_reader() const { return standard_output_lost_its_reader() && !has_other_files_; }

    /// A command's answer. It goes where the console does.
    void print(const std::string& text);

    /// Commits every file that it can, and then reports the first that it could not.
    void commit();

private:
    OutputFile& add(std::unique_ptr<OutputFile> file);

    std::vector<std::string> inputs_;  ///< until the first claim
    std::set<std::string> taken_;      ///< as `file_identity` gives them
    std::set<std::string> tidied_folders_;
    std::vector<std::unique_ptr<OutputFile>> files_;
    std::vector<std::function<void()>> steps_;
    OutputFile* console_ = nullptr;
    bool takes_standard_output_ = false;
    bool has_other_files_ = false;
};

/// Text for standard error.
void tell(const std::string& text);

/// Whether some text for standard error was lost, as on a full disk. A stream that is closed or has no reader
/// does not count.
bool failed_to_tell();

}  // namespace isovp
