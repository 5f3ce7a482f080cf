#include "platform/instruments/profile/coverage.h"

#include <filesystem>

#include "platform/host/files.h"
#include "platform/host/resources.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

namespace fs = std::filesystem;

bool is_on_disk(const std::string& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// Built-in firmware names its sources as "sw/sike/kem.c". Empty if it is none of those.
std::string_view built_in_source(const std::string& path) {
    constexpr std::string_view folder = "sw/";
    return starts_with(path, folder) ? resource_content("sw", path.substr(folder.size())) : "";
}

std::string lcov_record(const std::string& path, FileCounts counts) {
    // lcov 2 refuses a function whose first line has no count, or whose count contradicts it.
    for (const auto& [name, function] : counts.functions) {
        if (std::uint64_t& runs = counts.lines[function.line]; runs == 0) runs = function.calls;
    }
    std::string text = fmt::format("TN:\nSF:{}\n", printable(path));
    for (const auto& [name, function] : counts.functions)
        text += fmt::format("FN:{},{}\n", function.line, name);
    std::size_t hit = 0;
    for (const auto& [name, function] : counts.functions) {
        text += fmt::format("FNDA:{},{}\n", function.calls, name);
        hit += function.calls != 0 ? 1 : 0;
    }
    text += fmt::format("FNF:{}\nFNH:{}\n", counts.functions.size(), std::exchange(hit, 0));
    for (const auto& [line, runs] : counts.lines) {
        text += fmt::format("DA:{},{}\n", line, runs);
        hit += runs != 0 ? 1 : 0;
    }
    return text + fmt::format("LF:{}\nLH:{}\nend_of_record\n", counts.lines.size(), hit);
}

}  // namespace

void Coverage::attach(RunView& run) {
    run_ = &run;
    run.cpu().core().count_each_instruction();
    if (run.coprocessor() == nullptr) return;
    word_runs_.resize(run.coprocessor()->rom().bytes.size() / rom_word_bytes);
    run.coprocessor()->add_observer(*this);
}

// genhtml gives up at a source that it cannot read, such as one of the C library's.
void Coverage::finish(Report& report) {
    const Job& job = run_->job();
    CountsByFile files =
        count_compiled_lines(Symbols(job.firmware()), run_->cpu().core().instruction_counts());
    if (files.empty())
        report.warnings.emplace_back(
            "The coverage has no lines of C, since the image has no debug data; build it with -g.");
    const bool has_sources = std::any_of(files.begin(), files.end(), [](const auto& file) {
        return is_on_disk(file.first) || !built_in_source(file.first).empty();
    });
    add_routines(files);
    for (const auto& [path, counts] : files) {
        const std::string_view built_in = built_in_source(path);
        if (counts.lines.empty()) continue;
        if (!built_in.empty()) {
            file_.write(lcov_record(unpacked(path, built_in), counts));
        } else if (is_on_disk(path) || !has_sources || fs::path(path).extension() == ".routines") {
            file_.write(lcov_record(is_on_disk(path) ? resolved(path) : path, counts));
        }
    }
}

// A routine file may have code on the CPU, which the debug data has under its path, and code in the ROM,
// which has only the file's name.
void Coverage::add_routines(CountsByFile& files) const {
    const Job& job = run_->job();
    CountsByFile in_rom;
    if (!word_runs_.empty())
        in_rom = count_rom_lines(routines::build_rom_symbols(job.routines, job.rom_target(), *job.multiplier),
                                 word_runs_);
    for (const auto& source : job.routines.files) {
        const fs::path name = fs::path(source->name).filename();
        std::vector<std::string> candidates = {source->name,
                                               fs::path(job.firmware().name).replace_filename(name)};
        FileCounts counts = in_rom[source->name];
        for (auto file = files.begin(); file != files.end();) {
            if (fs::path(file->first).filename() != name) {
                ++file;
                continue;
            }
            candidates.insert(candidates.begin(), file->first);
            for (const auto& [line, runs] : file->second.lines) counts.lines[line] += runs;
            file = files.erase(file);
        }
        add_functions_of_routines(counts, job.routines, *source);
        if (!counts.lines.empty()) files[path_of_routines(*source, candidates)] = std::move(counts);
    }
}

std::string Coverage::path_of_routines(const routines::SourceFile& file,
                                       const std::vector<std::string>& candidates) const {
    for (const std::string& path : candidates) {
        std::error_code ignored;
        if (is_on_disk(path) && fs::file_size(path, ignored) <= routines::max_source_bytes &&
            read_text_file(path, routines::max_source_bytes) == file.text)
            return resolved(path);
    }
    return unpacked(fs::path(file.name).filename(), file.text);
}

std::string Coverage::unpacked(const std::string& name, std::string_view text) const {
    if (source_folder_.empty()) return name;
    const fs::path path = fs::path(source_folder_) / name;
    make_folder(path.parent_path());
    write_file(path, text);
    return resolved(path);
}

}  // namespace isovp
