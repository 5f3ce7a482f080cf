// A whole run over time, in bounded memory: a few hundred equal intervals, and the longest entries of
// regions.
#pragma once

#include "platform/instruments/trace/sampler.h"
#include "platform/run/run_history.h"

namespace isovp {

class History final : public Instrument {
public:
    explicit History(Sampler& sampler) : sampler_(sampler) {}

    Stage stage() const override { return Stage::summarise; }
    void attach(RunView& run) override;
    void finish(Report& report) override;

    /// Its peak is over the sampler's intervals if those are fixed, and else over its own.
    const RunHistory& result() const { return result_; }

private:
    void add(const Interval& interval);
    void leave_region(Picoseconds time);
    void consider_peak(const Interval& interval, Picoseconds full_length);

    Sampler& sampler_;
    Picoseconds step_ = 0;
    RunHistory result_;  ///< with samples at the multiples of `step_`, and the latest
    std::vector<RegionEntry> open_;
};

}  // namespace isovp
