// A clock's conversions between cycles and times.
#include "ip/core/clock.h"

#include <gtest/gtest.h>

#include <random>

namespace isovp::testing {
namespace {

TEST(Clock, FindsTheFirstEdgeAtOrAfterAnyTime) {
    std::mt19937_64 random(1);
    for (const auto& [frequency_mhz, period] : std::initializer_list<std::pair<double, Picoseconds>>{
             {1e6, 1}, {500e3, 2}, {1000, 1000}, {200, 5000}, {0.001, 1'000'000'000}}) {
        const Clock clock(frequency_mhz);
        for (unsigned round = 0; round < 10000; ++round) {
            const Cycles cycle = (random() >> (1 + round % 63)) / period + 1;
            ASSERT_EQ(clock.cycle_at(cycle * period - period + 1), cycle);
            ASSERT_EQ(clock.cycle_at(cycle * period), cycle);
            ASSERT_EQ(clock.cycle_at(cycle * period + 1), cycle + 1);
        }
    }
}

TEST(Clock, DoesNotDriftOnAnOddFrequency) {
    const Clock clock(155.8);
    EXPECT_EQ(clock.time_of(155'800'000ULL * 600), 600 * picoseconds_per_second);
    std::mt19937_64 random(6);
    for (int i = 0; i < 10000; ++i) {
        const Cycles cycle = random() % 100'000'000'000;
        ASSERT_EQ(clock.cycle_at(clock.time_of(cycle)), cycle);
        ASSERT_EQ(clock.cycle_at(clock.time_of(cycle) + 1), cycle + 1);
    }
}

}  // namespace
}  // namespace isovp::testing
