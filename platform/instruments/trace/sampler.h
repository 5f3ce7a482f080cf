// Reads the SoC's counters at regular times, for power and load over time.
//
// CPU and coprocessor run ahead of the kernel, each by its own amount. So each pauses by itself at the next
// sample's time and leaves a snapshot, and a sample is complete when both have. That keeps it independent of
// the quantum. While the whole SoC sleeps, its power is constant, and one long interval stands for many.
#pragma once

#include <deque>
#include <functional>

#include "platform/run/instrument.h"
#include "platform/run/job.h"
#include "platform/run/sample.h"

namespace isovp {

Sample::Coprocessor sampled_counts(const CoprocessorCounters& counters, Cycles issue_cycles);

class Sampler final : public Instrument {
public:
    /// Each returns whether it wants more. The last interval ends with the run.
    std::vector<std::function<bool(const Interval&)>> listeners;

    /// While this is set, intervals are not joined in sleep.
    bool wants_every_interval = false;

    /// Without `power.interval_us`, the interval doubles whenever 512 of them have passed. For a waveform, it
    /// does so only up to a limit.
    Sampler(const Job& job, bool for_waveform);

    /// Before the run: no listener needs what lies before this time. With `power.interval_us`, all of that is
    /// then one interval.
    void start_at(Picoseconds time) { first_ = has_fixed_interval() ? time / shortest_ * shortest_ : 0; }

    Stage stage() const override { return Stage::measure; }
    void attach(RunView& run) override;
    std::string poll() override;
    Picoseconds longest_slice() const override;
    bool needs_slices() const override { return wanted_ && wants_every_interval; }
    void finish(Report& report) override;

    bool has_fixed_interval() const { return shortest_ == longest_; }
    Picoseconds first_interval() const { return shortest_; }

    /// The listeners have had all that they need before this time.
    Picoseconds settled() const { return wanted_ ? std::max(last_.time, first_) : never; }
    const std::vector<std::string>& modules() const { return modules_; }

private:
    struct Snapshot {
        Picoseconds until;  ///< it holds for the samples up to this time
        std::vector<Usage> usage;
        Sample counts;      ///< that side's fields
        bool idle = false;  ///< the coprocessor has nothing to do
    };

    Picoseconds time_after(Picoseconds time, Picoseconds longest) const;
    Picoseconds time_after(Picoseconds time) const { return time_after(time, longest_); }
    Picoseconds next_time() const;
    void limit_lead() const;
    Snapshot cpu_snapshot(Cycles cycle) const;
    Snapshot coprocessor_snapshot(Cycles cycle) const;
    Sample join(Picoseconds time, const Snapshot& cpu, const Snapshot& coprocessor) const;
    void deliver_before(Picoseconds time);
    void deliver(Sample sample);

    Picoseconds shortest_ = 0;
    Picoseconds longest_ = 0;
    Picoseconds first_ = 0;  ///< no sample lies between 0 and this
    RunView* run_ = nullptr;
    std::vector<std::string> modules_;
    std::deque<Snapshot> cpu_;
    std::deque<Snapshot> coprocessor_;
    Sample last_;
    Picoseconds quiet_until_ = 0;  ///< nothing happens between the last sample and this time
    bool wanted_ = true;
};

}  // namespace isovp
