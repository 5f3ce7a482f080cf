// The coprocessor's signals that change with each micro-operation. They make it many times slower, so they
// are connected only from shortly before the trace's window to its end.
//
// What was under way before then has ended when the window opens. But a signal that holds data may not have
// changed since, and is then written as unknown.
#pragma once

#include "platform/instruments/trace/memory_probes.h"
#include "platform/instruments/trace/stall_probes.h"
#include "platform/instruments/trace/vcd_writer.h"
#include "platform/run/run_view.h"

namespace isovp {

class CoprocessorProbes final : private ProbeListener {
public:
    /// The run must have a coprocessor, and be connected to the writer.
    CoprocessorProbes(RunView& run, VcdWriter& writer);

    /// Between slices.
    void poll();

    /// They are connected before this time.
    Picoseconds needed_from() const { return needed_from_; }
    bool is_window_near() const;

private:
    enum class Phase { before, around_window, after };

    void enter(Phase phase);

    // For the coprocessor's own probes, which the writer has declared already.
    std::optional<unsigned> declare(Signal signal) override;
    void set(unsigned signal, Picoseconds time, std::uint64_t value) override {
        writer_.set(signal, time, value);
    }
    void add(unsigned signal, Picoseconds time, std::int64_t step) override {
        writer_.add(signal, time, step);
    }
    void set_words(unsigned signal, Picoseconds time, const std::uint64_t* words) override {
        writer_.set_words(signal, time, words);
    }

    RunView& run_;
    CoprocessorMonitor& coprocessor_;
    VcdWriter& writer_;
    Picoseconds needed_from_;
    StallProbes stalls_;
    MemoryProbes memories_;
    Phase phase_ = Phase::before;
    unsigned next_signal_ = 0;  ///< they are declared in the same order each time
};

}  // namespace isovp
