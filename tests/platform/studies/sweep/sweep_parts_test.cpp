// The algorithms under a sweep, each against a slower or an independent way to the same answer.
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "platform/studies/sweep/pareto.h"
#include "platform/studies/sweep/results_plot.h"

namespace isovp::testing {
namespace {

TEST(SweepParts, TheFrontIsThatOfComparingEveryPair) {
    std::mt19937 random(2);
    for (unsigned round = 0; round < 300; ++round) {
        std::vector<Costs> entries(round % 60);
        for (Costs& costs : entries) {
            for (double& cost : costs) cost = random() % (2 + round % 11);  // few values, for many ties
        }
        std::vector<bool> expected;
        expected.reserve(entries.size());
        for (const Costs& a : entries) {
            expected.push_back(std::none_of(entries.begin(), entries.end(), [&](const Costs& b) {
                return b != a && b[0] <= a[0] && b[1] <= a[1] && b[2] <= a[2];
            }));
        }
        ASSERT_EQ(pareto_front(entries), expected) << round;
    }
}

TEST(SweepParts, APageThatHasNoRoomForAllPointsKeepsTheFront) {
    const DesignSpace space("sike-toy", load_scenario("sike-toy"), {}, {"ram.slots=1..30000"});
    Figures slow;
    slow[Metric::time_s] = 1;
    std::vector<PointResult> points(space.size(), {PointStatus::passed, "", slow});
    for (const std::size_t fast : {10'001, 10'002, 10'003}) points[fast].figures = Figures();
    const std::vector<std::size_t> shown = shown_points(SweepResults(space, {}, points));
    EXPECT_LE(shown.size(), 20'000U);
    EXPECT_THAT(shown, ::testing::IsSupersetOf({10'001, 10'002, 10'003}));
}

}  // namespace
}  // namespace isovp::testing
