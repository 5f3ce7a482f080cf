// The SDK's driver with more than one caller.
#include "tests/support/cores.h"

namespace isovp::testing {
namespace {

using CoreAndPartition = std::pair<TestedCore, std::string>;

class DriverGuard : public ::testing::TestWithParam<CoreAndPartition> {};

TEST_P(DriverGuard, AHandlerMayCallItButNotWhileTheInterruptedCodeIsWithin) {
    const auto& [core, partition] = GetParam();
    if (!installed(core.compiler)) GTEST_SKIP() << "needs " << core.compiler;
    const CoreProject project(core,
                              {{"main.c", firmware_source("two_callers.c")},
                               {"ticks.h", firmware_source("ticks.h")},
                               {"main.routines", content_of(ISOVP_SOURCE "/sw/project/main.routines")}});
    const std::string image = project.build({"PARTITION=" + partition});
    Words settings = {"input.period=0003", "input.masks=01"};
    if (partition != "ise") settings.emplace_back("workload.driver=sleep");
    const Outcome masked = run_scenario(image, settings);
    EXPECT_EQ(masked.exit_code, 0) << masked.err;
    const Outcome unmasked = run_scenario(image, {"input.period=0003"});
    EXPECT_NE(unmasked.exit_code, 0);
    EXPECT_THAT(unmasked.err, HasSubstr("the driver is called while another task or the interrupted code"));
}

TEST(KeccakGuard, AHashStopsTheRunWhileAnotherCallerHasTheUnit) {
    const CoreProject project(rocket_core, {{"main.c", R"(
        #include "hash/shake256.c"
        int main(void) {
            uint8_t digest[1];
            shake256_of(digest, 1, NULL, 0, NULL, 0);
            if (digest[0] != 0x46) return 1;  // FIPS 202's example for the empty message
            ISOVP_ENTER_DRIVER();
            shake256_of(digest, 1, NULL, 0, NULL, 0);
            return 0;
        })"}});
    const std::string image = project.build({"CFLAGS=-O2 -I" ISOVP_SOURCE "/sw"});
    EXPECT_EQ(run_scenario(image, {"workload.hash=cpu"}).exit_code, 0);
    EXPECT_THAT(run_scenario(image, {"workload.hash=keccak"}).err, HasSubstr("the driver is called while"));
}

INSTANTIATE_TEST_SUITE_P(Cores, DriverGuard,
                         ::testing::Values(CoreAndPartition{rocket_core, "ise"},
                                           CoreAndPartition{ibex_core, "field"},
                                           CoreAndPartition{cortex_m4, "curve"},
                                           CoreAndPartition{cortex_a72, "controller"}));

}  // namespace
}  // namespace isovp::testing
