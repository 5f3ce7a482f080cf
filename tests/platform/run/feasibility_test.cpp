// Whether a design can be built: its clocks, its supply, its FPGA part, and the basis of its figures.
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

Outcome first_cycles(const Words& settings, const std::string& scenario = "sike-toy") {
    return run_scenario(scenario, settings + Words{"simulation.max_time_s=1e-6"});
}

std::string why_infeasible(const Words& settings, const std::string& scenario = "sike-toy") {
    const Outcome outcome = first_cycles(settings, scenario);
    std::string why = text_at(outcome, "/why_infeasible");
    EXPECT_EQ(outcome.json().at("feasible"), why.empty());
    return why;
}

/// The warnings of a design, for which no firmware need be built.
std::string warnings_of(const std::string& scenario, const Words& settings = {}) {
    const Outcome outcome = isovp(Words{"measure", scenario, "-q", "--json", "-"} + set_options(settings));
    return boost::json::serialize(outcome.json().at("notes"));
}

TEST(DefaultClocks, Are200MHzOrTheEstimateSoThatEveryTechnologyIsFeasible) {
    for (const std::string technology : {"asic45", "sky130", "asic180", "fpga7", "fpga-ultrascale"}) {
        for (const char* scenario : {"sike-toy", "sikep751", "csidh512"}) {
            const Outcome outcome = first_cycles({"power.technology=" + technology}, scenario);
            EXPECT_EQ(text_at(outcome, "/why_infeasible"), "") << technology << " " << scenario;
            EXPECT_EQ(number_at(outcome, "/config/coprocessor/frequency_mhz"),
                      std::min(200.0, number_at(outcome, "/max_frequency_mhz")));
        }
    }
    EXPECT_EQ(number_at(first_cycles({}), "/config/cpu/frequency_mhz"), 200);
    // A carry chain of 64 bits, at the 18.8 ps a bit and the 4.784 ns a stage of fpga7.toml.
    EXPECT_NEAR(number_at(first_cycles({"power.technology=fpga7"}), "/config/cpu/frequency_mhz"),
                1e3 / (4.784 + 64 * 0.0188), 0.1);
}

TEST(Feasibility, AClockThatIsSetIsKeptAndChecked) {
    EXPECT_THAT(why_infeasible({"power.technology=fpga7", "coprocessor.frequency_mhz=200"}),
                HasSubstr("The coprocessor's 200 MHz is above"));
    EXPECT_THAT(why_infeasible({"power.technology=fpga7", "cpu.frequency_mhz=200"}),
                HasSubstr("The CPU's 200 MHz is above"));
    EXPECT_EQ(why_infeasible({"cpu.frequency_mhz=300"}), "");
    EXPECT_THAT(why_infeasible({"cpu.frequency_mhz=300", "cpu.multiply_cycles=1"}),
                HasSubstr("raise cpu.multiply_cycles"));
}

TEST(Feasibility, TheVectorUnitsLatencyLimitsTheCpusClock) {
    const Words design = {"workload.partition=vector", "cpu.frequency_mhz=300"};
    EXPECT_EQ(warnings_of("sike-toy", design), "[]");
    EXPECT_THAT(warnings_of("sike-toy", design + Words{"vector.multiply_cycles=1"}),
                HasSubstr("raise vector.multiply_cycles"));
}

TEST(Feasibility, AnArmCoreHasItsRatingInAnyTechnology) {
    for (const auto& [core, rating] : {std::pair("cortex-m4", 168), {"cortex-a72", 2500}}) {
        const auto at = [core = core](int mhz) {
            return warnings_of("sike-toy", {"power.technology=asic180", fmt::format("cpu.core={}", core),
                                            fmt::format("cpu.frequency_mhz={}", mhz)});
        };
        EXPECT_EQ(at(rating), "[]");
        EXPECT_THAT(at(rating + 1), HasSubstr("is rated"));
    }
}

// ST's table has one wait state for each 30 MHz beyond the first 30.
TEST(Feasibility, TheFlashHasTheWaitStatesThatItsClockNeeds) {
    for (const auto& [mhz, wait_states] : {std::pair(30, 0), {31, 1}, {168, 5}}) {
        const Words design = {"cpu.core=cortex-m4", fmt::format("cpu.frequency_mhz={}", mhz)};
        const Outcome shown = isovp(Words{"show", "sike-toy", "--json", "-"} + set_options(design));
        EXPECT_EQ(number_at(shown, "/config/memory/wait_states"), wait_states);
        EXPECT_EQ(warnings_of("sike-toy", design + Words{"memory.wait_states=0"}) == "[]", wait_states == 0);
    }
}

TEST(Feasibility, TheHeadlineOfARunThatPassesSaysIfItCannotBeBuilt) {
    for (const auto& [setting, verdict] :
         {std::pair("coprocessor.frequency_mhz=5000", "passed, but the design is infeasible\n"),
          {"power.part=xc7z010", "passed, but the design does not fit xc7z010\n"}}) {
        const Words run = {"run", "sikep434", "--set", "workload.operation=keygen", "--set", setting};
        EXPECT_THAT(isovp(run).err, HasSubstr(verdict));
        EXPECT_THAT(isovp(run + Words{"--quiet"}).err, HasSubstr(verdict));
    }
}

TEST(Feasibility, AMeasurementHasTheHighestClockOfARun) {
    const Words design = {"workload.partition=field"};
    const Outcome measured = isovp(Words{"measure", "sike-toy", "-q", "--json", "-"} + set_options(design));
    EXPECT_EQ(number_at(measured, "/max_frequency_mhz"),
              number_at(first_cycles(design), "/max_frequency_mhz"));
}

TEST(Feasibility, TheSupplyMustBeOneAtWhichTheChipWorks) {
    for (const std::string volts : {"0.6", "1.25"}) EXPECT_EQ(why_infeasible({"power.voltage=" + volts}), "");
    for (const std::string volts : {"0.41", "5"})
        EXPECT_THAT(why_infeasible({"power.voltage=" + volts}), HasSubstr("A supply of " + volts + " V"));
    EXPECT_EQ(why_infeasible({"power.technology=fpga7", "power.voltage=0.95"}), "");
    EXPECT_THAT(why_infeasible({"power.technology=fpga7", "power.voltage=0.7"}), HasSubstr("0.95 to 1.05 V"));
}

TEST(Feasibility, APublishedDesignHasItsClockUntilItsCircuitChanges) {
    for (const char* design : {"bagheri-csidh512-fpga", "bagheri-csidh512-asic", "bagheri-csidh1024-fpga",
                               "koziel-sikep434", "koziel-sikep751", "tian-sikep751", "liu-hffm-p771"})
        EXPECT_EQ(warnings_of(design), "[]") << design;

    const std::string design = "koziel-sikep434";
    const Scratch scratch;
    EXPECT_EQ(warnings_of(scratch.write("shown.toml", isovp({"show", design}).out)), "[]");
    EXPECT_EQ(warnings_of(design, {"falu.multipliers=3", "workload.operation=keygen"}), "[]");
    for (const std::string change :
         {"coprocessor.frequency_mhz=133", "falu.multipliers=4", "falu.add_latency=1",
          "workload.protocol=sikep751", "power.voltage=0.95"})
        EXPECT_THAT(warnings_of(design, {change}), HasSubstr("is above the estimated")) << change;
}

TEST(FpgaPart, BringsItsTechnologyAndItsStaticPower) {
    const auto static_w = [](const Outcome& outcome) {
        return number_at(outcome, "/energy_j/by_kind/leakage") / number_at(outcome, "/time_s");
    };
    // Vivado reports 0.072 W and 0.694 W for these two.
    EXPECT_NEAR(static_w(first_cycles({"power.part=XC7A35TCPG236-1"})), 0.072, 0.005);
    const Outcome large = first_cycles({"power.part=xczu7ev"}, "koziel-sikep434");
    EXPECT_NEAR(static_w(large), 0.694, 0.005);
    EXPECT_EQ(text_at(large, "/config/power/technology"), "fpga-ultrascale");

    const Scratch scratch;
    const std::string on_part = scratch.write("s.toml", "extends = 'sike-toy'\npower.part = 'xc7a35t'");
    EXPECT_GT(number_at(first_cycles({"power.technology=asic45"}, on_part), "/area/mm2"), 0);
    expect_bad_input(first_cycles({"power.technology=asic45", "power.part=xc7a35t"}), "needs fpga7");
    expect_bad_input(first_cycles({"power.part=xc7a36t"}), "not a known part");
}

TEST(FpgaPart, FitsADesignWithUpTo85PercentOfItsLuts) {
    const Words design = {"power.part=xc7a100t", "multiplier.kind=generic", "multiplier.dsp=0"};
    const auto with_luts = [&](double luts) {
        return design + Words{fmt::format("multiplier.luts={}", luts)};
    };
    const double room = 53'890 - number_at(first_cycles(with_luts(0)), "/area/luts");  // 85% of 63,400
    EXPECT_EQ(first_cycles(with_luts(room)).json().at("fits"), true);

    const Scratch scratch;
    const Outcome outcome = isovp(Words{"run", "sike-toy", "--json", "-", "--html", scratch.path("r.html")} +
                                  set_options(with_luts(room + 1)));
    EXPECT_EQ(outcome.json().at("fits"), false);
    for (const std::string& view :
         {text_at(outcome, "/why_not_fit"), outcome.err, content_of(scratch.path("r.html"))})
        EXPECT_THAT(view, HasSubstr("does not fit xc7a100t"));
    EXPECT_THAT(text_at(first_cycles(with_luts(0) + Words{"multiplier.dsp=241"}), "/why_not_fit"),
                HasSubstr("241 DSP"));
}

TEST(Basis, IsThatOfTheWeakestPart) {
    const std::vector<std::pair<Words, std::string>> cases = {
        {{}, "rtl"},
        {{"multiplier.kind=radix"}, "rtl"},
        {{"multiplier.kind=hffm"}, "estimate"},
        {{"ram.latency=0"}, "estimate"},
        {{"coprocessor.interlocks=false"}, "estimate"},
        {{"multiplier.kind=generic"}, "estimate"},
        {{"multiplier.kind=generic", "multiplier.mm2=1"}, "stated"},
        {{"multiplier.kind=generic", "multiplier.mm2=1", "falu.multipliers=17"}, "estimate"},
        {{"multiplier.kind=generic", "multiplier.mm2=1", "power.technology=fpga7"}, "estimate"},
        {{"multiplier.kind=generic", "multiplier.luts=9", "multiplier.dsp=1", "power.technology=fpga7"},
         "stated"}};
    for (const auto& [settings, basis] : cases)
        EXPECT_EQ(text_at(first_cycles(settings), "/basis"), basis) << ::testing::PrintToString(settings);
}

TEST(CostFloor, AGenericMultiplierWithTheTimingOfAKindIsNoCheaperThanAllKinds) {
    const std::vector<Words> with_rtl = {{"multiplier.kind=montgomery"},
                                         {"multiplier.kind=systolic"},
                                         {"multiplier.kind=systolic", "multiplier.digit_bits=48"},
                                         {"multiplier.kind=barrett"},
                                         {"multiplier.kind=ffm2"},
                                         {"multiplier.kind=radix"}};
    const auto costs = [](const Words& settings) {
        const Outcome run = run_scenario("sike-toy", settings + Words{"workload.operation=keygen"});
        return std::array{number_at(run, "/area/by_module/multiplier/gates"),
                          number_at(run, "/area/by_module/multiplier/luts"),
                          number_at(run, "/energy_j/by_module/multiplier")};
    };
    struct Kind {
        double latency;
        std::array<double, 3> costs;
    };
    std::vector<Kind> measured;
    for (const Words& settings : with_rtl) {
        const Outcome unit = isovp(Words{"measure", "sike-toy", "-q", "--json", "-"} + set_options(settings));
        measured.push_back({number_at(unit, "/multiply/latency"), costs(settings)});
    }
    for (const Kind& kind : measured) {
        const auto generic =
            costs({"multiplier.kind=generic", fmt::format("multiplier.latency={}", kind.latency),
                   fmt::format("multiplier.interval={}", kind.latency)});
        for (std::size_t figure = 0; figure < generic.size(); ++figure) {
            const auto is_matched = [&](const Kind& other) {
                return other.latency <= kind.latency && other.costs[figure] <= generic[figure];
            };
            EXPECT_TRUE(std::any_of(measured.begin(), measured.end(), is_matched))
                << kind.latency << " " << figure;
        }
    }
}

}  // namespace
}  // namespace isovp::testing
