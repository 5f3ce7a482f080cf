// The option `--vcd`, of `run` and of `measure`.
#pragma once

#include "platform/host/descriptors.h"
#include "platform/host/output_file.h"
#include "platform/host/outputs.h"
#include "platform/instruments/trace/trace_file.h"

namespace isovp {

/// Has the coprocessor's RTL built with its signals, if the trace can show them. That makes it much slower.
inline void expose_rtl_signals(Job& job, Detail automatic) {
    if (!job.soc.rtl.coprocessor || SignalChoice(job, automatic).detail() != Detail::full) return;
    CoprocessorRtl& rtl = *job.soc.rtl.coprocessor;
    const Clock clock(job.soc.coprocessor.frequency_mhz);
    rtl.with_signals = true;
    rtl.first_traced = clock.cycle_at(job.trace.limits.start);
    rtl.last_traced = clock.cycle_at(job.trace.limits.stop);
}

/// `outputs` commits it, so it must live until then. `window` must live as long.
inline std::unique_ptr<TraceFile> open_trace(const std::string& path, Outputs& outputs, const Job& job,
                                             const TimeSpan& window, Detail automatic) {
    outputs.claim("--vcd", path);
    if (!is_standard_output(path) && !descriptor_named(path))
        outputs.claim("--vcd", TraceFile::save_file_path(path));
    auto file = std::make_unique<TraceFile>(path, window, SignalChoice(job, automatic),
                                            std::llround(1e6 * job.trace.max_mb));
    outputs.on_commit([trace = file.get()] { trace->commit(); });
    return file;
}

}  // namespace isovp
