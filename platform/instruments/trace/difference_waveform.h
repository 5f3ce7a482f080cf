// The waveform of the model and the RTL in the last cycles before they differ.
#pragma once

#include <string>

#include "platform/instruments/trace/vcd_writer.h"
#include "platform/rtl/rtl_outcome.h"

namespace isovp {

/// Needs at least one cycle of one trace.
inline void write_difference_waveform(OutputFile& file, const std::vector<RtlTrace>& traces,
                                      const Clock& clock) {
    const TimeSpan window{clock.time_of(traces.front().values.front().first),
                          clock.time_of(traces.front().values.back().first + 1)};
    VcdWriter writer(file, window);
    for (const RtlTrace& trace : traces) {
        Probe probe;
        probe.connect(writer, clock, trace.signal);
        for (const auto& [cycle, value] : trace.values) probe.set_words(cycle, value.data());
    }
    writer.finish(window.stop);
}

}  // namespace isovp
