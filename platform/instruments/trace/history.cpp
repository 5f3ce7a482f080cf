#include "platform/instruments/trace/history.h"

#include "platform/run/run_view.h"

namespace isovp {
namespace {

constexpr std::size_t most_intervals = 512;
constexpr std::size_t most_entries = 2048;

}  // namespace

void History::attach(RunView& run) {
    step_ = sampler_.first_interval();
    sampler_.listeners.emplace_back([this](const Interval& interval) {
        add(interval);
        return true;
    });
    run.on_region.emplace_back([this](const std::string& name, bool entered, Picoseconds time) {
        if (!entered) return leave_region(time);
        open_.push_back({name, static_cast<unsigned>(open_.size()), {time}});
    });
}

void History::add(const Interval& interval) {
    if (sampler_.has_fixed_interval()) consider_peak(interval, sampler_.first_interval());
    if (result_.samples.empty()) result_.samples.push_back(interval.before);
    while (interval.after.time > most_intervals * step_) {
        step_ *= 2;
        result_.samples.erase(
            std::remove_if(result_.samples.begin(), result_.samples.end(),
                           [this](const Sample& sample) { return sample.time % step_ != 0; }),
            result_.samples.end());
    }
    if (result_.samples.back().time % step_ != 0) result_.samples.pop_back();
    result_.samples.push_back(interval.after);
}

void History::leave_region(Picoseconds time) {
    result_.regions.push_back(std::move(open_.back()));
    result_.regions.back().span.stop = time;
    open_.pop_back();
    if (result_.regions.size() < most_entries) return;
    std::stable_sort(result_.regions.begin(), result_.regions.end(),
                     [](const RegionEntry& a, const RegionEntry& b) {
                         return a.span.stop - a.span.start > b.span.stop - b.span.start;
                     });
    result_.regions.resize(most_entries / 2);
}

// The short interval at the end of a run would make a peak of a single operation.
void History::consider_peak(const Interval& interval, Picoseconds full_length) {
    if (interval.length() < full_length && interval.before.time != 0) return;
    if (interval.total_power_w() > result_.peak.power_w)
        result_.peak = {interval.total_power_w(), interval.before.time, interval.length()};
}

void History::finish(Report& report) {
    while (!open_.empty()) leave_region(report.time);
    if (sampler_.has_fixed_interval()) return;
    for (const Interval& interval : result_.intervals()) consider_peak(interval, step_);
}

}  // namespace isovp
