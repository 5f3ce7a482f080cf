#include "platform/soc/history.h"

#include "platform/soc/soc.h"

namespace isovp {
namespace {

constexpr std::size_t most_intervals = 512;
constexpr std::size_t most_entries = 2048;

}  // namespace

void History::attach(Soc& soc) {
    step_ = sampler_.first_interval();
    sampler_.listeners.emplace_back([this](const Interval& interval) {
        add(interval);
        return true;
    });
    soc.on_region.emplace_back([this](const std::string& name, bool entered, Picoseconds time) {
        if (!entered) return leave_region(time);
        open_.push_back({name, static_cast<unsigned>(open_.size()), {time}});
    });
}

void History::add(const Interval& interval) {
    if (sampler_.has_fixed_interval()) consider_peak(interval, sampler_.first_interval());
    if (samples_.empty()) samples_.push_back(interval.before);
    while (interval.after.time > most_intervals * step_) {
        step_ *= 2;
        samples_.erase(std::remove_if(samples_.begin(), samples_.end(),
                                      [this](const Sample& sample) { return sample.time % step_ != 0; }),
                       samples_.end());
    }
    if (samples_.back().time % step_ != 0) samples_.pop_back();
    samples_.push_back(interval.after);
}

void History::leave_region(Picoseconds time) {
    regions_.push_back(std::move(open_.back()));
    regions_.back().span.stop = time;
    open_.pop_back();
    if (regions_.size() < most_entries) return;
    std::stable_sort(regions_.begin(), regions_.end(), [](const Entry& a, const Entry& b) {
        return a.span.stop - a.span.start > b.span.stop - b.span.start;
    });
    regions_.resize(most_entries / 2);
}

// The short interval at the end of a run would make a peak of a single operation.
void History::consider_peak(const Interval& interval, Picoseconds usual_length) {
    if (interval.length() < usual_length && interval.before.time != 0) return;
    if (interval.total_power_w() > peak_.power_w)
        peak_ = {interval.total_power_w(), interval.before.time, interval.length()};
}

void History::finish(Report& report) {
    while (!open_.empty()) leave_region(report.time);
    if (sampler_.has_fixed_interval()) return;
    for (const Interval& interval : intervals()) consider_peak(interval, step_);
}

std::vector<Interval> History::intervals() const {
    std::vector<Interval> intervals;
    for (std::size_t i = 1; i < samples_.size(); ++i) intervals.push_back({samples_[i - 1], samples_[i]});
    return intervals;
}

}  // namespace isovp
