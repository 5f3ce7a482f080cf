// A clock that counts whole cycles. Times come from absolute counts, so rounding never accumulates.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

namespace isovp {

using Cycles = std::uint64_t;
using Picoseconds = std::uint64_t;

constexpr Picoseconds picoseconds_per_second = 1'000'000'000'000;
constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

inline double to_seconds(Picoseconds time) { return static_cast<double>(time) / picoseconds_per_second; }

inline Picoseconds to_picoseconds(double seconds) {
    return static_cast<Picoseconds>(std::llround(seconds * picoseconds_per_second));
}

class Clock {
public:
    explicit Clock(double frequency_mhz)
        : hertz_(static_cast<std::uint64_t>(std::llround(frequency_mhz * 1e6))),
          period_(picoseconds_per_second / hertz_),
          whole_period_(picoseconds_per_second % hertz_ == 0) {}

    /// The edge at which `cycle` begins.
    Picoseconds time_of(Cycles cycle) const {
        if (whole_period_) return cycle * period_;
        return static_cast<Picoseconds>(Wide{cycle} * picoseconds_per_second / hertz_);
    }

    /// The first cycle that begins at or after `time`.
    Cycles cycle_at(Picoseconds time) const {
        if (whole_period_) return (time + period_ - 1) / period_;
        return static_cast<Cycles>((Wide{time} * hertz_ + picoseconds_per_second - 1) /
                                   picoseconds_per_second);
    }

    /// The period, rounded down. It is for a latency between two modules on this clock, where the receiver
    /// divides by it again. Do not add periods up, since the rounding would accumulate.
    Picoseconds period() const { return period_; }

private:
    using Wide = __uint128_t;

    std::uint64_t hertz_;
    Picoseconds period_;
    bool whole_period_;
};

}  // namespace isovp
