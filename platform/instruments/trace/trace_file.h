// The files of one trace: the dump, as VCD or as FST, and GTKWave's save file beside it.
#pragma once

#include <memory>

#include "platform/host/output_file.h"
#include "platform/instruments/trace/vcd_writer.h"

namespace isovp {

class TraceFile {
public:
    /// A path that ends in `.fst` is converted by `vcd2fst`. Throws InputError if that is missing, or the
    /// files cannot be written.
    TraceFile(const std::string& path, const TimeSpan& window, SignalChoice choice, std::uint64_t max_bytes);
    TraceFile(const TraceFile&) = delete;
    TraceFile& operator=(const TraceFile&) = delete;
    ~TraceFile();

    static std::string save_file_path(const std::string& path);

    VcdWriter& writer() { return writer_; }
    bool failed() const { return (vcd_ ? *vcd_ : dump_).failed(); }

    /// Once the writer has finished.
    void commit();

private:
    std::unique_ptr<OutputFile> open_vcd_for_fst();
    void convert();

    std::string path_;
    OutputFile dump_;
    std::unique_ptr<OutputFile> save_file_;
    std::string vcd_draft_;  ///< the file that `vcd2fst` reads
    std::string fst_draft_;  ///< and the one that it writes
    std::unique_ptr<OutputFile> vcd_;
    VcdWriter writer_;
};

}  // namespace isovp
