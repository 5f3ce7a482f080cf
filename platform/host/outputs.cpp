#include "platform/host/outputs.h"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "ip/core/error.h"
#include "platform/host/descriptors.h"
#include "platform/host/output_file.h"
#include "platform/host/progress.h"
#include "platform/host/text/printable.h"

namespace isovp {
namespace {

bool text_lost = false;

}  // namespace

void Outputs::claim(std::string_view option, const std::string& path) {
    for (const std::string& input : std::exchange(inputs_, {})) taken_.insert(file_identity(input));
    if (const std::string identity = file_identity(path);
        !identity.empty() && !taken_.insert(identity).second) {
        throw InputError("{} {}: this command already reads or writes that; choose another file", option,
                         in_quotes(path));
    }
    if (is_standard_output(path)) {
        takes_standard_output_ = true;
    } else {
        has_other_files_ = true;
    }
    if (path == "-") return;
    const std::string folder = std::filesystem::path(link_target(path)).parent_path();
    if (tidied_folders_.insert(folder).second) remove_abandoned_drafts(folder);
}

OutputFile& Outputs::add(std::unique_ptr<OutputFile> file) {
    OutputFile& added = *files_.emplace_back(std::move(file));
    on_commit([&added] { added.commit(); });
    return added;
}

OutputFile* Outputs::open(std::string_view option, const std::optional<std::string>& path) {
    if (!path) return nullptr;
    claim(option, *path);
    return &add(std::make_unique<OutputFile>(*path));
}

OutputFile& Outputs::console() {
    if (console_ == nullptr)
        console_ = &add(std::make_unique<OutputFile>(takes_standard_output_ ? STDERR_FILENO : STDOUT_FILENO));
    return *console_;
}

void Outputs::print(const std::string& text) {
    console().write(text);
    console().flush();
}

void Outputs::commit() {
    std::exception_ptr first;
    for (const auto& step : steps_) {
        try {
            step();
        } catch (const std::runtime_error&) {
            if (!first) first = std::current_exception();
        }
    }
    if (first) std::rethrow_exception(first);
}

void tell(const std::string& text) {
    make_way_for(STDERR_FILENO, text);
    const int error = write_all(STDERR_FILENO, text);
    if (error != 0 && error != EBADF && error != EPIPE) text_lost = true;
}

bool failed_to_tell() { return text_lost; }

}  // namespace isovp
