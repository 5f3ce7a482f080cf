#include "platform/run/sample.h"

#include <algorithm>

#include "platform/run/report.h"

namespace isovp {
namespace {

double limited_share(Cycles from, Cycles to, Cycles elapsed) {
    return std::min(1.0, share(to - std::min(from, to), elapsed));
}

}  // namespace

double Interval::power_w(std::size_t module) const {
    // The totals are rounded, so one that has not changed can seem to have fallen.
    return share(std::max(0.0, after.energy_j[module] - before.energy_j[module]), to_seconds(length()));
}

double Interval::total_power_w() const {
    double sum = 0;
    for (std::size_t module = 0; module < after.energy_j.size(); ++module) sum += power_w(module);
    return sum;
}

double Interval::cpu_load() const {
    return limited_share(before.cpu_running, after.cpu_running, after.cpu_elapsed - before.cpu_elapsed);
}

double Interval::load(Cycles from, Cycles to) const {
    return limited_share(from, to, after.coprocessor.elapsed - before.coprocessor.elapsed);
}

}  // namespace isovp
