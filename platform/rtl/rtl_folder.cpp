#include "platform/rtl/rtl_folder.h"

#include <filesystem>
#include <set>

#include "ip/core/error.h"
#include "platform/host/digest.h"
#include "platform/host/files.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/rtl/verilog_folder.h"

namespace isovp {
namespace {

const std::string recorded_accesses = "tb/accesses.txt";
const std::string recorded_interrupt = "tb/interrupt.txt";

/// An editor or a checkout may have changed the line ends or the encoding, and that is no edit.
bool has_one_of(const std::string& path, const std::vector<std::string>& digests) {
    constexpr std::size_t max_text_bytes = std::size_t{256} << 20;
    const auto is_listed = [&](const std::string& digest) {
        return std::find(digests.begin(), digests.end(), digest) != digests.end();
    };
    if (is_listed(sha256_of_file(path))) return true;
    try {
        return is_listed(sha256(read_text_file(path, max_text_bytes)));
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

RtlFolderWriter::RtlFolderWriter(std::string folder, Outputs& outputs, const ExportedDesign& design)
    : folder_(std::move(folder)),
      outputs_(outputs),
      earlier_(read_folder_manifest(folder_)),
      manifest_{current_folder_format, design.config.rom_words, design.config.ram_slots, {}, &design.bus} {
    if (earlier_) manifest_.digests = earlier_->digests;
    choose_format();
    const FolderContents contents = folder_contents(design, manifest_.format);
    if (!keeps_earlier_modules()) find_leftovers(contents);
    for (const auto& [name, text] : contents.modules) write_source(name, text);
    for (const auto& [name, text] : contents.design_data) write_design_data(name, text);
    for (const auto& [name, text] : contents.accessories) write_source(name, text);
    write_source("files.f", source_list(contents));
    open_recording();
    outputs_.claim("--out", path_of(folder_manifest_name));
}

// Modules of two formats do not fit together, so one that the user has changed keeps all the others.
void RtlFolderWriter::choose_format() {
    if (!earlier_ || earlier_->format == current_folder_format) return;
    for (const auto& [name, digest] : earlier_->digests) {
        const bool is_module = name.find('/') == std::string::npos && is_verilog_source(name);
        if (is_module && state_of(name) == State::changed) kept_.push_back(name);
    }
    if (!kept_.empty()) manifest_.format = earlier_->format;
}

void RtlFolderWriter::find_leftovers(const FolderContents& contents) {
    std::set<std::string> needed = {recorded_accesses, recorded_interrupt, "files.f", folder_readme_name};
    for (const NamedTexts* files : {&contents.modules, &contents.accessories, &contents.design_data}) {
        for (const auto& [name, text] : *files) needed.insert(name);
    }
    for (const auto& [name, digest] : manifest_.digests) {
        if (needed.count(name) == 0)
            (state_of(name) == State::replaceable ? leftovers_ : kept_).push_back(name);
    }
}

// It has the user's own files too, as a co-simulation of the folder does.
std::string RtlFolderWriter::source_list(const FolderContents& contents) const {
    NamedTexts files = verilog_files_in(folder_);
    for (const std::string& name : leftovers_) files.erase(name);
    files.insert(contents.modules.begin(), contents.modules.end());
    files.insert(contents.design_data.begin(), contents.design_data.end());
    return joined(in_compile_order(files), "\n") + "\n";
}

RtlFolderWriter::State RtlFolderWriter::state_of(const std::string& name,
                                                 std::optional<std::string_view> new_text) const {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path_of(name), ignored))
        return State::replaceable;
    std::vector<std::string> digests;
    if (new_text) digests.push_back(sha256(*new_text));
    const auto known = manifest_.digests.find(name);
    if (known != manifest_.digests.end()) digests.push_back(known->second);
    if (has_one_of(path_of(name), digests)) return State::replaceable;
    return earlier_ && known == manifest_.digests.end() ? State::unknown : State::changed;
}

OutputFile& RtlFolderWriter::open(const std::string& name) {
    written_.push_back(name);
    make_folder(std::filesystem::path(path_of(name)).parent_path());
    return *outputs_.open("--out", path_of(name));
}

void RtlFolderWriter::write_source(const std::string& name, const std::string& text) {
    if (state_of(name, text) == State::replaceable) {
        open(name).write(text);
    } else {
        kept_.push_back(name);
    }
}

// The settings and the images belong together. So a changed one can stay only if it was made from the same.
void RtlFolderWriter::write_design_data(const std::string& name, const std::string& text) {
    const State state = state_of(name, text);
    if (state == State::changed) {
        const auto known = manifest_.digests.find(name);
        if (known == manifest_.digests.end() || known->second != sha256(text)) {
            throw InputError(
                "{} has changes of yours, but this design needs another; move it away, or choose another "
                "--out",
                printable(path_of(name)));
        }
        kept_.push_back(name);
        return;
    }
    if (state == State::unknown) save_copy(name);
    open(name).write(text);
}

void RtlFolderWriter::open_recording() {
    std::vector<std::string> unknown;
    const std::size_t kept_before = kept_.size();
    for (const std::string& name : {recorded_accesses, recorded_interrupt}) {
        const State state = state_of(name, "");
        if (state == State::changed) kept_.push_back(name);
        if (state == State::unknown) unknown.push_back(name);
    }
    if (kept_.size() != kept_before) return;  // one file is of no use without the other
    for (const std::string& name : unknown) save_copy(name);
    OutputFile& accesses = open(recorded_accesses);
    recorder_.emplace(accesses, open(recorded_interrupt));
}

void RtlFolderWriter::save_copy(const std::string& name) {
    std::error_code error;
    std::string copy = name + ".old";
    while (std::filesystem::exists(path_of(copy), error)) copy += ".old";
    // At once, so that nothing is replaced if this fails.
    if (!std::filesystem::copy_file(path_of(name), path_of(copy), error)) {
        throw InputError("cannot save a copy of {}: {}; choose another --out", printable(path_of(name)),
                         error.message());
    }
    saved_.push_back(copy);
}

void RtlFolderWriter::close() {
    outputs_.on_commit([this] { finish(); });
}

void RtlFolderWriter::finish() {
    for (const std::string& name : leftovers_) {
        std::error_code error;
        std::filesystem::remove(path_of(name), error);
        if (!error) manifest_.digests.erase(name);
    }
    for (const std::string& name : written_) manifest_.digests[name] = sha256_of_file(path_of(name));
    write_file(path_of(folder_manifest_name), manifest_text(manifest_));
}

std::string RtlFolderWriter::notes() const {
    std::string text;
    if (!kept_.empty())
        text += fmt::format("Kept your changed {}; delete a file to get it anew.\n", joined(kept_));
    if (keeps_earlier_modules()) {
        text +=
            "Since you have changed modules of an earlier release, all of them stay. Their timing is not "
            "today's, so they are checked by values.\n";
    }
    if (!saved_.empty())
        text += fmt::format("Saved {}, since no digest tells whether you changed them.\n", joined(saved_));
    return text;
}

}  // namespace isovp
