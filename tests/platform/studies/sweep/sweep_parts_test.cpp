// The algorithms under a sweep, each against a slower or an independent way to the same answer.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <openssl/sha.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "platform/host/bytes.h"
#include "platform/host/digest.h"
#include "platform/studies/sweep/pareto.h"
#include "platform/studies/sweep/results_plot.h"
#include "platform/views/csv.h"
#include "platform/views/json_input.h"
#include "platform/views/page/plot_scale.h"

namespace isovp::testing {
namespace {

TEST(SweepParts, TheDigestIsOpenSslsAtEveryLengthOfPadding) {
    std::mt19937 random(1);
    for (std::string message; message.size() < 300; message += static_cast<char>(random())) {
        Bytes expected(SHA256_DIGEST_LENGTH);
        SHA256(reinterpret_cast<const unsigned char*>(message.data()), message.size(), expected.data());
        ASSERT_EQ(sha256(message), hex_of(expected)) << message.size();
    }
}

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

TEST(SweepParts, ANumberIsReadBackToItsLastBit) {
    std::mt19937_64 random(3);
    for (int i = 0; i < 2000; ++i) {
        const double value = std::ldexp(static_cast<double>(random()), -(i % 120));
        const boost::json::value root =
            json_or_null(fmt::format(R"({{"a": {{"list": [{{"b": 1}}], "b": {}}}, "b": 2}})", value));
        ASSERT_EQ(field_at<double>(root, "/a/b"), value);
    }
}

TEST(SweepParts, NoCellIsAFormula) {
    EXPECT_EQ(csv_line({"=A1", "+1+1", "-1+1", "@x", "\t=A1", "-1.5", "a=b", "a,\"b\""}),
              "'=A1,'+1+1,'-1+1,'@x,\"'\t=A1\",-1.5,a=b,\"a,\"\"b\"\"\"\n");
}

TEST(SweepParts, EveryScaleHasAFewTicksThatReadDifferently) {
    for (const double least : {0.0, 3e-9, 0.0125, 1.0, 128.0, 245'506.0}) {
        for (const double factor : {1.0, 1.000001, 1.3, 9.9, 10.0, 450.0, 1e12}) {
            const double greatest = least == 0 ? factor - 1 : least * factor;
            const PlotScale scale(least, greatest);
            EXPECT_TRUE(scale.covers(least) && scale.covers(greatest));
            std::set<std::string> texts;
            for (const double tick : scale.ticks()) texts.insert(tick_text(tick, least < 1 ? "s" : ""));
            EXPECT_EQ(texts.size(), scale.ticks().size()) << least << " to " << greatest;
            EXPECT_THAT(texts.size(), ::testing::AllOf(::testing::Ge(2U), ::testing::Le(9U)))
                << least << " to " << greatest;
        }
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
