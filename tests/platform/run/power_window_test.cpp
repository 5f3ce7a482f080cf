// Power for each cycle, in a short window of a long run.
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

TEST(PowerWindow, IsTheSameWhetherOrNotTheRunBeforeItIsSampledAndTakesLittleMemory) {
    const Scratch scratch;
    for (const std::string driver : {"stall", "sleep"}) {
        const Words window = {"workload.operation=keygen", "workload.driver=" + driver,
                              "trace.detail=overview", "trace.start_s=0.0003001", "trace.stop_s=0.00031"};
        const Words fine = window + Words{"power.interval_us=0.007"};
        const Outcome plain = run_scenario("sike-toy", window, {"--vcd", scratch.path("plain.vcd")});
        const Outcome late = run_scenario("sike-toy", fine, {"--vcd", scratch.path("late.vcd")});
        // The page needs every sample.
        const Outcome whole =
            run_scenario("sike-toy", fine + Words{"simulation.max_time_s=0.00032"},
                         {"--vcd", scratch.path("whole.vcd"), "--html", scratch.path("r.html")});
        ASSERT_EQ(late.exit_code, 0) << late.err;
        EXPECT_EQ(figures(late), figures(plain));
        EXPECT_GT(content_of(scratch.path("late.vcd")).size(),
                  2 * content_of(scratch.path("plain.vcd")).size());
        EXPECT_TRUE(content_of(scratch.path("late.vcd")) == content_of(scratch.path("whole.vcd"))) << driver;
#ifndef __SANITIZE_ADDRESS__  // which holds freed memory back
        EXPECT_LT(std::max(late.peak_kib, whole.peak_kib), plain.peak_kib + 32 * 1024) << driver;
#endif
    }
}

}  // namespace
}  // namespace isovp::testing
