// The part of a run that traces and logs cover: between two times, in a region, or during calls of a routine.
#pragma once

#include "platform/run/instrument.h"
#include "platform/run/job.h"
#include "platform/run/sample.h"
#include "platform/run/time_span.h"

namespace isovp {

class TraceWindow final : public Instrument {
public:
    explicit TraceWindow(const Job& job);

    Stage stage() const override { return Stage::measure; }
    /// Throws InputError if the ROM has no such routine.
    void attach(RunView& run) override;
    std::string poll() override;
    void finish(Report& report) override;

    /// Each end is known before the kernel's time passes it.
    const TimeSpan& span() const { return span_; }

    /// Tells the observer of each instruction in the window, and of few others. The CPU runs at full speed
    /// until then, and again once the observer has been released.
    void add_observer(InstructionObserver& observer);
    /// For one that needs the instructions before the window too.
    void observe_from_now(InstructionObserver& observer);
    void release(InstructionObserver& observer);

    /// Makes the span right for the CPU's own time too, up to which the coprocessor may not have got.
    void catch_up(Picoseconds time);

    /// If a routine or a region begins or ends the window within an interval: the coprocessor's counts at
    /// that edge, in the place of the sample's own. Its loads are then those inside the window.
    void clip(Sample& before, Sample& after) const;

    /// Whether it is likely to be short enough for every detail.
    bool is_short() const;

private:
    void follow_routine();
    bool is_first_call_queued() const;
    void update_interest();
    void on_region(const std::string& name, bool entered, Picoseconds time);

    /// Opens the window at the first call wanted. Returns whether this is the last one.
    bool count_call(Picoseconds time);
    void close(Picoseconds time);
    std::optional<Sample::Coprocessor> counts_at(Picoseconds time) const;

    std::string region_;
    std::string routine_;
    std::uint64_t first_call_;
    std::uint64_t last_call_;
    TimeSpan limits_;
    TimeSpan span_;
    std::optional<Sample::Coprocessor> at_start_;
    std::optional<Sample::Coprocessor> at_stop_;
    RunView* run_ = nullptr;
    std::vector<InstructionObserver*> observers_;
    std::vector<InstructionObserver*> early_observers_;
    Cycles observed_from_ = never;
    std::optional<std::uint32_t> command_;  ///< the routine's number
    std::uint64_t calls_ = 0;
    bool in_last_call_ = false;
    unsigned depth_in_region_ = 0;  ///< of open regions, from the named one inwards
};

}  // namespace isovp
