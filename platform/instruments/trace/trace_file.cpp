#include "platform/instruments/trace/trace_file.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "ip/core/error.h"
#include "platform/host/output_file.h"
#include "platform/host/progress.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/host/tool.h"
#include "platform/instruments/trace/save_file.h"

namespace isovp {
namespace {

namespace fs = std::filesystem;

constexpr double conversion_timeout_s = 24 * 3600;

}  // namespace

TraceFile::TraceFile(const std::string& path, const TimeSpan& window, SignalChoice choice,
                     std::uint64_t max_bytes)
    : path_(path),
      dump_(path),
      save_file_(dump_.is_stream() || saved_by_gtkwave(save_file_path(path))
                     ? nullptr
                     : std::make_unique<OutputFile>(save_file_path(path))),
      vcd_(lower_case(fs::path(path).extension().string()) == ".fst" ? open_vcd_for_fst() : nullptr),
      writer_(vcd_ ? *vcd_ : dump_, window, std::move(choice), max_bytes) {}

TraceFile::~TraceFile() {
    for (const std::string* draft : {&vcd_draft_, &fst_draft_}) {
        if (!draft->empty()) std::remove(draft->c_str());
    }
}

std::string TraceFile::save_file_path(const std::string& path) {
    return fs::path(path).replace_extension(".gtkw");
}

std::unique_ptr<OutputFile> TraceFile::open_vcd_for_fst() {
    if (run_tool({"vcd2fst", "--help"}, {}, 60).output.find("--fstname") == std::string::npos) {
        throw InputError(
            "--vcd {}: an FST file needs the program vcd2fst; install GTKWave, or name a .vcd file",
            in_quotes(path_));
    }
    vcd_draft_ = draft_path(path_);
    fst_draft_ = draft_path(path_);
    return std::make_unique<OutputFile>(vcd_draft_);
}

void TraceFile::convert() {
    const Progress progress("Converting the waveform to FST");
    vcd_->commit();
    const ToolResult result =
        run_tool({"vcd2fst", "--vcdname", vcd_draft_, "--fstname", fst_draft_}, {}, conversion_timeout_s);
    std::ifstream converted(fst_draft_, std::ios::binary);
    if (!result.succeeded || !converted) {
        throw InputError("cannot write {}: vcd2fst failed with {}; name a .vcd file instead",
                         in_quotes(path_), in_quotes(trimmed(result.output)));
    }
    // `vcd2fst` does not report a full disk. But its output is copied here while the VCD file still exists,
    // so on a full disk this copy fails too, and says so.
    std::string buffer(1 << 16, '\0');
    while (converted.read(buffer.data(), static_cast<std::streamsize>(buffer.size())).gcount() != 0)
        dump_.write(std::string_view(buffer).substr(0, converted.gcount()));
}

void TraceFile::commit() {
    if (vcd_) convert();
    dump_.commit();
    if (!save_file_) return;
    save_file_->write(save_file(path_, save_file_path(path_), writer_.variables(), writer_.written()));
    save_file_->commit();
}

}  // namespace isovp
