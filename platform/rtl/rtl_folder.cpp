#include "platform/rtl/rtl_folder.h"

#include <filesystem>

#include "ip/core/error.h"
#include "platform/host/digest.h"
#include "platform/host/files.h"
#include "platform/host/resources.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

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

RtlFolderWriter::RtlFolderWriter(std::string folder, Outputs& outputs, const CoprocessorConfig& config,
                                 const RomImage& rom)
    : folder_(std::move(folder)),
      outputs_(outputs),
      earlier_(read_folder_manifest(folder_)),
      manifest_{current_folder_format, config.rom_words, config.ram_slots} {
    if (earlier_) manifest_.digests = earlier_->digests;
    make_folder(path_of("tb"));
    for (const auto& [name, text] : reference_modules()) write_source(name, text);
    write_source("Makefile", std::string(resource_content("rtl", "Makefile")));
    write_source("tb/isovp_replay.sv", std::string(resource_content("rtl", "isovp_replay.sv")));
    for (const auto& [name, text] : reference_data(config, rom)) write_design_data(name, text);
    open_recording();
    outputs_.claim("--out", path_of(folder_manifest_name));
    outputs_.on_commit([this] { write_manifest(); });
}

RtlFolderWriter::State RtlFolderWriter::state_of(const std::string& name, std::string_view new_text) const {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path_of(name), ignored))
        return State::replaceable;
    std::vector<std::string> digests = {sha256(new_text)};
    const auto known = manifest_.digests.find(name);
    if (known != manifest_.digests.end()) digests.push_back(known->second);
    if (has_one_of(path_of(name), digests)) return State::replaceable;
    return earlier_ && known == manifest_.digests.end() ? State::unknown : State::changed;
}

OutputFile& RtlFolderWriter::open(const std::string& name) {
    written_.push_back(name);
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

void RtlFolderWriter::write_manifest() {
    for (const std::string& name : written_) manifest_.digests[name] = sha256_of_file(path_of(name));
    write_file(path_of(folder_manifest_name), manifest_text(manifest_));
}

std::string RtlFolderWriter::notes() const {
    std::string text;
    if (!kept_.empty())
        text += fmt::format("Kept your changed {}; delete a file to get it anew.\n", joined(kept_));
    if (!saved_.empty())
        text += fmt::format("Saved {}, since no digest tells whether you changed them.\n", joined(saved_));
    return text;
}

}  // namespace isovp
