// Reads the SoC's counters at regular times, for power and load over time.
//
// CPU and coprocessor run ahead of the kernel, each by its own amount. So each pauses by itself at the next
// sample's time and leaves a snapshot, and a sample is complete when both have. That keeps it independent of
// the quantum. While the whole SoC sleeps, its power is constant, and one long interval stands for many.
#pragma once

#include <deque>
#include <functional>

#include "platform/scenario/settings.h"
#include "platform/soc/instrument.h"

namespace isovp {

/// Totals from the start of the run. Each list is in the order of the report's.
struct Sample {
    Picoseconds time = 0;
    std::vector<double> energy_j;  ///< by module
    std::uint64_t pc = 0;
    Cycles cpu_elapsed = 0;
    Cycles cpu_running = 0;

    struct Coprocessor {
        Cycles elapsed = 0;
        Cycles busy = 0;
        Cycles issuing = 0;
        std::vector<Cycles> units;
        std::vector<Cycles> commands;
    } coprocessor;
};

/// What happened between two samples.
struct Interval {
    const Sample& before;
    const Sample& after;

    Picoseconds length() const { return after.time - before.time; }
    double power_w(std::size_t module) const;
    double total_power_w() const;

    // Shares of the time. Work counts when it issues, so each is limited to 1.
    double cpu_load() const;
    double controller_load() const { return load(before.coprocessor.busy, after.coprocessor.busy); }
    double issue_load() const { return load(before.coprocessor.issuing, after.coprocessor.issuing); }
    double unit_load(std::size_t i) const {
        return load(before.coprocessor.units[i], after.coprocessor.units[i]);
    }
    double command_load(std::size_t i) const {
        return load(before.coprocessor.commands[i], after.coprocessor.commands[i]);
    }

private:
    double load(Cycles from, Cycles to) const;
};

/// It must be attached, polled and finished before its listeners.
class Sampler final : public Instrument {
public:
    /// Each returns whether it wants more. The last interval ends with the run.
    std::vector<std::function<bool(const Interval&)>> listeners;

    /// While this is set, intervals are not joined in sleep.
    bool wants_every_interval = false;

    /// Without `power.interval_us`, the interval doubles whenever 512 of them have passed. For a waveform, it
    /// does so only up to a limit.
    Sampler(const Settings& settings, bool for_waveform);

    void attach(Soc& soc) override;
    std::string poll() override;
    bool needs_slices() const override { return wanted_ && wants_every_interval; }
    void finish(Report& report) override;

    bool has_fixed_interval() const { return shortest_ == longest_; }
    Picoseconds first_interval() const { return shortest_; }

    /// The listeners have had everything before this time.
    Picoseconds settled() const { return wanted_ ? last_.time : never; }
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
    Snapshot cpu_snapshot(Cycles cycle) const;
    Snapshot coprocessor_snapshot(Cycles cycle) const;
    Sample join(Picoseconds time, const Snapshot& cpu, const Snapshot& coprocessor) const;
    void deliver_before(Picoseconds time);
    void deliver(Sample sample);

    Picoseconds shortest_ = 0;
    Picoseconds longest_ = 0;
    Soc* soc_ = nullptr;
    std::vector<std::string> modules_;
    std::deque<Snapshot> cpu_;
    std::deque<Snapshot> coprocessor_;
    Sample last_;
    Picoseconds quiet_until_ = 0;  ///< nothing happens between the last sample and this time
    bool wanted_ = true;
};

}  // namespace isovp
