// A whole run over time, in bounded memory: a few hundred equal intervals, and the longest entries of
// regions.
#pragma once

#include "platform/soc/sampler.h"
#include "platform/trace/time_span.h"

namespace isovp {

class History final : public Instrument {
public:
    struct Entry {
        std::string name;
        unsigned depth;
        TimeSpan span;
    };

    explicit History(Sampler& sampler) : sampler_(sampler) {}

    void attach(Soc& soc) override;
    void finish(Report& report) override;

    /// All but the last are equally long.
    std::vector<Interval> intervals() const;
    const std::vector<Entry>& regions() const { return regions_; }

    /// Over the sampler's intervals if they are fixed, and else over `intervals`.
    const PeakPower& peak() const { return peak_; }

private:
    void add(const Interval& interval);
    void leave_region(Picoseconds time);
    void consider_peak(const Interval& interval, Picoseconds usual_length);

    Sampler& sampler_;
    Picoseconds step_ = 0;
    std::vector<Sample> samples_;  ///< at the multiples of `step_`, and the latest
    std::vector<Entry> open_;
    std::vector<Entry> regions_;
    PeakPower peak_;
};

}  // namespace isovp
