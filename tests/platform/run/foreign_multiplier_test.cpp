// A plain TLM-2.0 target in the place of the multipliers, under the real firmware.
#include "ip/multiplier/foreign_multiplier.h"

#include "platform/run/simulation.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "tests/support/outcome.h"
#include "tests/support/plain_multiplier.h"

namespace isovp::testing {
namespace {

class ForeignTarget : public ::testing::Test, private ForeignMultipliers {
protected:
    /// SIKEp434 at 200 MHz, so that a cycle lasts 5 ns.
    Report run(const Words& settings, const BigInt& r, unsigned latency) {
        ScenarioJob job = prepare_job(load_settings("sikep434", settings));
        FaluConfig& falu = job.soc.coprocessor.machine.falu;
        for (unsigned i = 0; i < falu.multipliers; ++i) {
            targets.push_back(std::make_unique<PlainMultiplier>(
                sc_core::sc_gen_unique_name("mine"), job.soc.coprocessor.prime, r,
                sc_core::sc_time(5.0 * latency, sc_core::SC_NS)));
        }
        falu.foreign_multipliers = this;
        return Simulation(job, {}).run();
    }

    static void expect_like(const Report& report, const Outcome& built_in) {
        ASSERT_EQ(report.status, Status::passed) << report.message;
        for (const auto& [name, bytes] : report.outputs) EXPECT_EQ(hex_of(bytes), output(built_in, name));
        EXPECT_FALSE(report.outputs.empty());
    }

    std::vector<std::unique_ptr<PlainMultiplier>> targets;

private:
    tlm::tlm_target_socket<>& socket(unsigned number) override { return targets.at(number)->socket; }
};

const BigInt montgomery_r = BigInt(1) << 448;

TEST_F(ForeignTarget, WithTheKindsLatencyGivesItsBytesAndCycles) {
    const Words design = {"multiplier.kind=generic", "multiplier.latency=37", "multiplier.interval=5",
                          "falu.multipliers=2"};
    const Outcome built_in = run_scenario("sikep434", design);
    const Report report = run(design, montgomery_r, 37);
    expect_like(report, built_in);
    EXPECT_EQ(report.coprocessor.busy, number_at(built_in, "/coprocessor/cycles"));
    EXPECT_GE(targets[0]->products + targets[1]->products,
              number_at(built_in, "/coprocessor/operations/mul"));
    EXPECT_NEAR(targets[0]->products, targets[1]->products, 1);
}

// Without overlap, each use of the multiplier adds its whole latency, whatever the schedule.
TEST_F(ForeignTarget, ShowsItsOwnLatencyInTheCycles) {
    const Words serial = {"multiplier.kind=generic", "coprocessor.overlap=false"};
    const Outcome built_in = run_scenario("sikep434", {serial[0], serial[1], "multiplier.latency=300"});
    const Report report = run({serial[0], serial[1], "multiplier.latency=10"}, montgomery_r, 300);
    expect_like(report, built_in);
    EXPECT_EQ(report.coprocessor.busy, number_at(built_in, "/coprocessor/cycles"));
}

TEST_F(ForeignTarget, MayWorkOnPlainResidues) {
    expect_like(run({"multiplier.kind=barrett"}, 1, 500), run_scenario("sikep434"));
}

TEST_F(ForeignTarget, IsRefusedForAKindThatStoresDigits) {
    EXPECT_THROW(run({"multiplier.kind=radix"}, 1, 10), InputError);
}

}  // namespace
}  // namespace isovp::testing
