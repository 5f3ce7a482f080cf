// What the settings of the field ALU and of the clock gates become in the RTL.
#include "ip/falu/falu_sizes.h"
#include "ip/fsm/controller_circuit.h"
#include "platform/rtl/reference_files.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "tests/support/outcome.h"
#include "tests/support/rtl_exercise.h"

namespace isovp::testing {
namespace {

std::string settings_header_of(const Job& job) {
    return reference_data(job.soc.coprocessor, *job.build_rom()).at("isovp_settings.svh");
}

std::string settings_header_of(const Words& settings) {
    return settings_header_of(prepare_job(load_settings("csidh-toy", settings)));
}

TEST(FaluSettings, TheRtlDerivesTheSizesThatTheModelCounts) {
    for (const Words& settings : std::vector<Words>{
             {},
             {"ram.ports=1rw", "ram.latency=3", "multiplier.kind=barrett", "falu.multipliers=16"},
             {"multiplier.kind=systolic", "multiplier.ways=2", "falu.multipliers=3", "falu.add_latency=1"},
             {"falu.adders=3", "falu.add_latency=5", "falu.subtract_extra=1", "falu.correction_extra=2"}}) {
        const ScenarioJob job = prepare_job(load_settings("csidh-toy", settings));
        const FaluSizes sizes(job.soc.coprocessor.machine.falu, *job.multiplier);
        const Scratch scratch;
        const ControllerCircuit controller(job.soc.coprocessor, *job.multiplier);
        const NamedTexts modules = reference_modules();
        scratch.write("isovp_settings.svh", settings_header_of(job));
        scratch.write("isovp_falu_sizes.svh", modules.at("isovp_falu_sizes.svh"));
        const std::string check =
            scratch.write("check.sv", fmt::format(R"({}
                module check;
                  import isovp_cfg::*;
                  if (ResultPorts != {}) $error("%0d ports", ResultPorts);
                  if (FaluPlaces != {}) $error("%0d places", FaluPlaces);
                  if (Results != {}) $error("%0d results", Results);
                endmodule)",
                                                  modules.at("isovp_cfg.sv"), sizes.result_ports,
                                                  sizes.places, controller.result_entries()));
        const Outcome lint = run_program({"verilator", "--lint-only", "-I" + scratch.path(), check});
        EXPECT_EQ(lint.exit_code, 0) << lint.err;
    }
}

// Conversions and products with an integer compete for two adders, and a write can take the port of a read.
TEST(FaluSettings, UnreducedElementsOnTwoAddersEqualTheModelInEveryCycle) {
    setenv("ISOVP_CACHE", ISOVP_BUILD "/cache", 1);
    const ScenarioJob job = prepare_job(load_settings(
        "csidh-toy",
        {"multiplier.kind=systolic", "multiplier.ways=2", "falu.multipliers=3", "falu.adders=2",
         "falu.add_latency=3", "falu.carry_compaction=2", "falu.scale_latency=200", "ram.ports=1rw"}));
    const RtlOutcome outcome = RtlExercise(job.soc.coprocessor, 1).run(10000);
    ASSERT_FALSE(outcome.failure) << outcome.failure.value_or(RtlFailure{}).message;
    EXPECT_GT(outcome.results_checked, 1000U);
}

TEST(FaluSettings, EachOneChangesTheRtl) {
    const std::string usual = settings_header_of(Words{});
    for (const char* setting :
         {"falu.multipliers=2", "falu.adders=2", "falu.add_latency=3", "falu.subtract_extra=1",
          "falu.correction_extra=1", "falu.carry_compaction=1", "falu.scale_latency=200"})
        EXPECT_NE(settings_header_of(Words{setting}), usual) << setting;
}

TEST(FaluSettings, ClockGatesAreInTheRtlExactlyIfTheySaveEnergy) {
    for (const std::string technology : {"asic45", "asic180", "fpga7"}) {
        const Words on = {"workload.operation=keygen", "power.technology=" + technology};
        const Words off = on + Words{"power.clock_gating=false"};
        const auto energy = [](const Words& settings) {
            return number_at(run_scenario("csidh-toy", settings), "/energy_j/by_kind/clock");
        };
        EXPECT_THAT(settings_header_of(off), ::testing::Not(HasSubstr("ISOVP_CLOCK_GATES")));
        if (technology == "fpga7") {
            EXPECT_EQ(settings_header_of(on), settings_header_of(off));
            EXPECT_EQ(energy(on), energy(off));
        } else {
            EXPECT_THAT(settings_header_of(on), HasSubstr("`define ISOVP_CLOCK_GATES"));
            EXPECT_LT(energy(on), energy(off));
        }
    }
}

}  // namespace
}  // namespace isovp::testing
