// Energy and toggles, each on a case small enough to work out by hand.
#include "platform/run/energy.h"

#include <gtest/gtest.h>

#include "ip/fsm/switching_account.h"
#include "platform/scenario/technology_file.h"

namespace isovp::testing {
namespace {

TEST(Energy, IsCountsTimesCoefficientsPlusLeakageOverTime) {
    Usage usage{};
    usage.structure.word_multipliers = 2;
    usage.structure.array_bits = 8 * 32 * 1024;
    usage.activity.word_products = 1000;
    usage.activity.word_additions = 2000;
    usage.activity.clocked_bits = 1e6;
    usage.activity.accessed_bits = 640;
    usage.activity.instructions = 10;
    // The first release's file has round figures: 49.6, 1.6, 0.144, 160 and 1,120 pJ.
    Technology technology = load_technology(ISOVP_SOURCE "/tests/released/technology.toml").technology;
    technology.word_multiplier_uw = 80;
    technology.layout = {1.25, 0.5, 1, 3};
    const auto modules = energy_by_module({usage, usage}, technology, to_picoseconds(1e-3));
    ASSERT_EQ(modules.size(), 1U);
    EXPECT_NEAR(modules[0].dynamic_j, 2 * (3 * (49600 + 3200 + 11200) + 10 * 320) * 1e-12, 1e-18);
    EXPECT_NEAR(modules[0].clock_j, 2 * 3 * 144000e-12, 1e-18);
    EXPECT_NEAR(modules[0].leakage_j, 2 * 1.25 * 160e-9, 1e-18);
}

TEST(SwitchingAccount, CountsEachToggleAsTwoBitsOfRandomData) {
    const Word zero = 0;
    const Word half = 0xffff0000ffff0000;
    const Word ones = ~Word{0};
    Issue product{{}, 0, 0, {Opcode::mul}, 0, 1, 2, &ones, &half, &zero, &half, 1};
    SwitchingAccount account(64, 8);
    account.issued(product);
    EXPECT_EQ(account.multiplier_factor(), (64 + 32) / 64.0);
    product.d_before = &half;
    account.issued(product);  // the same again, in which nothing toggles
    EXPECT_EQ(account.multiplier_factor(), (64 + 32) / 128.0);
    EXPECT_EQ(account.adder_factor(), 0);
    EXPECT_EQ(account.bits_read(), 2U * (64 + 32));
    EXPECT_EQ(account.bits_written(), 2U * 32);
}

}  // namespace
}  // namespace isovp::testing
