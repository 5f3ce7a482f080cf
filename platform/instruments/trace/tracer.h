// The waveform of a run: it connects every probe to the trace's file, and writes that as time goes on.
#pragma once

#include "platform/instruments/trace/coprocessor_probes.h"
#include "platform/instruments/trace/cpu_probes.h"
#include "platform/instruments/trace/sampler.h"
#include "platform/instruments/trace/trace_file.h"
#include "platform/instruments/trace/trace_window.h"

namespace isovp {

/// The level that `trace.detail = "auto"` stands for: the finest that is cheap and small for that window.
Detail automatic_detail(const Job& job, const TraceWindow& window);

class Tracer final : public Instrument {
public:
    Tracer(TraceFile& file, TraceWindow& window, Sampler& sampler)
        : file_(file), writer_(file.writer()), window_(window), sampler_(sampler) {}

    /// Throws InputError if `trace.signals` has a mistake.
    void attach(RunView& run) override;
    std::string poll() override;
    void finish(Report& report) override;

private:
    struct ClockSignal {
        const Clock* clock;
        unsigned signal;
        Cycles next = 0;
    };

    /// A real signal, which holds a figure of each interval from that interval's start.
    struct Gauge {
        unsigned signal;
        std::function<double(const Interval&)> figure;
    };

    void follow_interrupts_in_time();
    void add_clock(const char* scope, const Clock& clock);
    void add_gauge(const char* scope, const std::string& name, std::function<double(const Interval&)> figure);
    void add_gauges();
    void tick_clocks(Picoseconds time);
    void write_until(Picoseconds time);

    TraceFile& file_;
    VcdWriter& writer_;
    TraceWindow& window_;
    Sampler& sampler_;
    RunView* run_ = nullptr;
    std::optional<CpuProbes> cpu_;
    std::optional<CoprocessorProbes> coprocessor_;
    bool follows_interrupts_ = false;
    std::vector<ClockSignal> clocks_;
    std::vector<Gauge> gauges_;
    Picoseconds written_until_ = 0;
    std::optional<Picoseconds> clocks_cut_;
};

}  // namespace isovp
