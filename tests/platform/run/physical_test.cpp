// Area, clock limits and feasibility in a run's report.
#include "ip/core/circuits.h"
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

Outcome short_run(Words settings, const std::string& scenario = "sikep434") {
    settings.emplace_back("simulation.max_time_s=1e-5");
    return run_scenario(scenario, settings);
}

double highest_mhz(const Words& settings) { return number_at(short_run(settings), "/max_frequency_mhz"); }
bool is_feasible(const Outcome& outcome) { return outcome.json().at("feasible").as_bool(); }

TEST(ClockLimits, TheDefaultDesignOfEveryProtocolIsFeasible) {
    for (const char* scenario : {"sike-toy", "sikep434", "sikep751", "csidh512", "csidh1024"})
        EXPECT_TRUE(is_feasible(short_run({}, scenario))) << scenario;
}

TEST(ClockLimits, ShortLatenciesLowerTheHighestClock) {
    for (const std::string technology : {"asic45", "asic180", "sky130", "fpga7"}) {
        const auto mhz = [&](Words settings) {
            settings.insert(settings.begin(), {"power.technology=" + technology, "multiplier.kind=generic"});
            return highest_mhz(settings);
        };
        const double usual = mhz({});
        EXPECT_LT(mhz({"falu.add_latency=1", "ram.latency=0"}), usual) << technology;
        EXPECT_LT(mhz({"multiplier.latency=1"}), usual / 1.5) << technology;
        EXPECT_GE(mhz({"falu.add_latency=8", "ram.latency=2", "multiplier.latency=64"}), usual) << technology;
    }
    EXPECT_LT(highest_mhz({"falu.add_latency=1"}), highest_mhz({}));
    EXPECT_LT(highest_mhz({"power.technology=fpga7", "ram.latency=0"}),
              highest_mhz({"power.technology=fpga7"}));
    EXPECT_EQ(highest_mhz({"falu.scale_latency=1"}), highest_mhz({"falu.scale_latency=1000"}));
}

TEST(ClockLimits, AnAddersDelayIsLinearOnAnFpgaAndLogarithmicInACellLibrary) {
    const auto period_ns = [](const std::string& technology, const std::string& prime) {
        const Outcome outcome =
            isovp({"measure", "sike-toy", "--set", "power.technology=" + technology, "--set",
                   "field.prime=" + prime, "--set", "falu.add_latency=1", "-q", "--json", "-"});
        return 1e3 / number_at(outcome, "/max_frequency_mhz");
    };
    // Two chains of the slot's width, at the 18.8 ps a bit and the 4.784 ns a stage of fpga7.toml.
    EXPECT_NEAR(period_ns("fpga7", "2^1279-1"), 4.784 + 0.0188 * 2 * 1280, 0.3);
    EXPECT_LT(period_ns("asic45", "2^1279-1") / period_ns("asic45", "2^521-1"), 1.2);

    // With three levels of compaction, 448 bits take as long as 448 / 8 + 3 × 39.
    EXPECT_NEAR(1e3 / highest_mhz({"power.technology=fpga7", "falu.carry_compaction=3"}),
                4.784 + 0.0188 * 173, 0.01);
}

TEST(ClockLimits, TheCpuHasALimitOnlyBelowTheUsualSupply) {
    const Words slow = {"power.voltage=0.41", "coprocessor.frequency_mhz=max"};
    const Outcome outcome = short_run(slow);
    EXPECT_FALSE(is_feasible(outcome));
    EXPECT_THAT(outcome.out, HasSubstr("The CPU's 200 MHz is above its estimated"));
    EXPECT_TRUE(is_feasible(short_run({slow[0], slow[1], "cpu.frequency_mhz=1"})));
    EXPECT_FALSE(is_feasible(short_run({slow[0], "workload.partition=software"}, "sike-toy")));
    EXPECT_TRUE(is_feasible(short_run({"cpu.frequency_mhz=2000"})));
}

// Another design of this multiplier, in another flow, gave these figures at 512 bits.
TEST(CrossCheck, TheMontgomeryMultiplierIsWithin30PercentOfIndependentGates) {
    struct Gates {
        Words settings;
        double mm2;
        double mhz;
        double product_j;
    };
    for (const auto& [settings, mm2, mhz, product_j] :
         {Gates{{"power.technology=asic45", "power.voltage=1.1"}, 0.2576, 459, 18.3e-9},
          Gates{{"power.technology=asic180", "power.voltage=1.8"}, 7.39, 170, 450e-9}}) {
        const Outcome unit =
            isovp({"measure", "csidh512", "--set", settings[0], "--set", settings[1], "-q", "--json", "-"});
        EXPECT_NEAR(number_at(unit, "/area/by_module/multiplier/mm2") / mm2, 1, 0.3);
        EXPECT_NEAR(number_at(unit, "/multiplier_max_frequency_mhz") / mhz, 1, 0.3);
        const Outcome run = run_scenario("csidh512", {settings[0], settings[1], "workload.operation=keygen"});
        EXPECT_NEAR(number_at(run, "/energy_j/by_module/multiplier") /
                        number_at(run, "/coprocessor/operations/mul") / product_j,
                    1, 0.3);
    }
}

TEST(Memories, TakeBlockRamsByWidthAndDepth) {
    EXPECT_EQ(memory_array(512, 72).bram36, 1);
    EXPECT_EQ(memory_array(16, 448).bram36, 6.5);     // 13 halves of 512 × 36, however shallow
    EXPECT_EQ(memory_array(1024, 448).bram36, 12.5);  // 25 halves of 1,024 × 18
    EXPECT_EQ(memory_array(65536, 128).bram36, 240);  // 32 rows of 15 halves of 2,048 × 9
}

TEST(Memories, HaveCactisAreaButMainMemoryHasNone) {
    const Outcome small =
        short_run({"ram.slots=1024", "ram.count=1", "coprocessor.interlocks=false"}, "csidh512");
    const Outcome large =
        short_run({"ram.slots=2048", "ram.count=1", "coprocessor.interlocks=false"}, "csidh512");
    // CACTI gives 0.22 mm² for 1,024 words of 512 bits at 45 nm.
    EXPECT_NEAR(number_at(large, "/area/by_module/ram/mm2") - number_at(small, "/area/by_module/ram/mm2"),
                0.22, 0.005);
    EXPECT_GT(number_at(large, "/energy_j/by_kind/leakage"), number_at(small, "/energy_j/by_kind/leakage"));
    EXPECT_EQ(number_at(small, "/area/by_module/memory/mm2"), 0);
}

TEST(Memories, OperandsInRegistersCostFlipFlopsInsteadOfBlockRams) {
    const Outcome ram = short_run({"ram.slots=128"});
    const Outcome registers = short_run({"ram.slots=128", "ram.latency=0"});
    EXPECT_EQ(number_at(registers, "/area/by_module/ram/flip_flops") -
                  number_at(ram, "/area/by_module/ram/flip_flops"),
              128 * 448);
    EXPECT_EQ(number_at(ram, "/area/by_module/ram/bram36"), 2 * 6.5);
    EXPECT_EQ(number_at(registers, "/area/by_module/ram/bram36"), 0);
}

TEST(Interlocks, CostAreaAndEnergyButNoTime) {
    const Outcome with = run_scenario("sike-toy");
    const Outcome without = run_scenario("sike-toy", {"coprocessor.interlocks=false"});
    EXPECT_EQ(number_at(without, "/time_s"), number_at(with, "/time_s"));
    // The result buffer alone has five entries of 128 bits.
    EXPECT_LT(number_at(without, "/area/flip_flops"), number_at(with, "/area/flip_flops") - 5 * 128);
    EXPECT_LT(number_at(without, "/energy_j/total"), number_at(with, "/energy_j/total"));
}

TEST(OwnFigures, TakeThePlaceOfTheEstimatesAndFollowTheSupply) {
    Words settings = {"multiplier.kind=generic",   "falu.multipliers=2",        "multiplier.dsp=7",
                      "multiplier.luts=1000",      "multiplier.flip_flops=300", "multiplier.mm2=0.25",
                      "multiplier.energy_pj=1000", "multiplier.max_mhz=123.4"};
    const Outcome outcome = run_scenario("sike-toy", settings);
    for (const auto& [figure, each] :
         {std::pair("dsp", 7.0), {"luts", 1000}, {"flip_flops", 300}, {"mm2", 0.25}})
        EXPECT_EQ(number_at(outcome, std::string("/area/by_module/multiplier/") + figure), 2 * each);
    EXPECT_EQ(number_at(outcome, "/max_frequency_mhz"), 123.4);
    EXPECT_FALSE(is_feasible(outcome));

    // With no area it does not leak, so all of its energy is that of its products.
    settings.emplace_back("multiplier.mm2=0");
    const double energy_j = number_at(run_scenario("sike-toy", settings), "/energy_j/by_module/multiplier");
    EXPECT_NEAR(energy_j / 1e-9 / 33899, 1, 0.01);  // the exchange's products, and a few conversions
    settings.emplace_back("power.voltage=0.6");
    const Outcome low = run_scenario("sike-toy", settings);
    EXPECT_NEAR(number_at(low, "/energy_j/by_module/multiplier") / energy_j, 4.0 / 9, 1e-9);
    EXPECT_NEAR(number_at(low, "/max_frequency_mhz"), 123.4 * 0.4558,
                0.1);  // (0.9 / 0.5^1.3) / (0.6 / 0.2^1.3)

    expect_bad_input(run_scenario("sike-toy", {"multiplier.dsp=7"}), "multiplier.dsp");
}

}  // namespace
}  // namespace isovp::testing
