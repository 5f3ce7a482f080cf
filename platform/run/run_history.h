// A whole run over time, in a size that does not grow with its length.
#pragma once

#include <string>
#include <vector>

#include "platform/run/report.h"
#include "platform/run/sample.h"
#include "platform/run/time_span.h"

namespace isovp {

struct RegionEntry {
    std::string name;
    unsigned depth;
    TimeSpan span;
};

struct RunHistory {
    std::vector<Sample> samples;       ///< equally far apart, except for the last
    std::vector<RegionEntry> regions;  ///< the longest entries
    PeakPower peak;

    /// They refer to the samples.
    std::vector<Interval> intervals() const {
        std::vector<Interval> intervals;
        for (std::size_t i = 1; i < samples.size(); ++i) intervals.push_back({samples[i - 1], samples[i]});
        return intervals;
    }
};

}  // namespace isovp
