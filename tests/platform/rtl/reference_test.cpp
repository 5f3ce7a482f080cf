// The reference RTL of the coprocessor beside the model. They are two descriptions of the manual's timing
// rules, so each is the other's expected value.
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "tests/support/outcome.h"
#include "tests/support/rtl_exercise.h"
#include "tests/support/waveform.h"

namespace isovp::testing {
namespace {

struct RtlDesign {
    const char* name;
    const char* scenario;
    Words settings;
    Words firmware;  ///< how it is driven in the whole SoC
};

// Each costs a build by Verilator, which all tests of that design share.
const std::vector<RtlDesign> rtl_designs = {
    {"Default",
     "sike-toy",
     {},
     {"workload.partition=field", "workload.driver=poll", "workload.operation=keygen"}},
    {"Systolic",
     "csidh-toy",
     {"multiplier.kind=systolic", "multiplier.ways=2", "falu.multipliers=2", "falu.add_latency=1",
      "ram.count=1", "ram.latency=2", "coprocessor.queue_depth=1", "power.clock_gating=false"},
     {"workload.partition=curve", "workload.driver=sleep", "workload.operation=keygen"}},
    {"Ffm2",
     "sike-toy",
     {"multiplier.kind=ffm2", "multiplier.ways=3", "multiplier.parts=2", "multiplier.stages=4",
      "falu.multipliers=3", "falu.adders=2", "falu.add_latency=3", "falu.subtract_extra=1",
      "falu.correction_extra=1", "falu.scale_latency=5", "ram.count=1", "ram.ports=1rw",
      "coprocessor.queue_depth=3"},
     {"workload.driver=sleep", "coprocessor.frequency_mhz=137"}},
    {"Barrett",
     "csidh-toy",
     {"multiplier.kind=barrett", "multiplier.stages=3"},
     {"workload.operation=keygen"}},
    {"Radix",
     "sike-toy",
     {"multiplier.kind=radix", "multiplier.digits=3", "multiplier.rows=1", "falu.add_latency=3",
      "falu.correction_extra=1"},
     {"workload.operation=keygen"}},
    {"FourMultipliers",
     "csidh-toy",
     {"multiplier.word_bits=24", "multiplier.rows=4", "multiplier.stages=2", "falu.multipliers=4",
      "falu.add_latency=4", "ram.latency=2", "ram.ports=1rw"},
     {"cpu.frequency_mhz=700", "workload.operation=keygen"}},
};

class ReferenceRtl : public ::testing::TestWithParam<RtlDesign> {};

TEST_P(ReferenceRtl, EqualsTheModelInEveryCycleUnderRandomTraffic) {
    setenv("ISOVP_CACHE", ISOVP_BUILD "/cache", 1);
    const ScenarioJob job = prepare_job(load_settings(GetParam().scenario, GetParam().settings));
    RtlExercise exercise(job.soc.coprocessor, GetParam().settings.size());
    const RtlOutcome outcome = exercise.run(30000);
    ASSERT_FALSE(outcome.failure) << outcome.failure.value_or(RtlFailure{}).message;
    EXPECT_GT(outcome.results_checked, 5000U);
    for (const char* situation : {"poll", "sleep", "wait", "full queue", "stalled command", "stalled window",
                                  "reset while busy", "dropped user", "bus error", "unknown_command",
                                  "bad_slot", "overlap", "bad_index", "not_reduced", "queue_overflow"})
        EXPECT_EQ(exercise.coverage().count(situation), 1U) << situation;
}

TEST_P(ReferenceRtl, RunsTheFirmwareAndChangesNoFigure) {
    const Words settings = GetParam().settings + GetParam().firmware;
    const Outcome model = run_scenario(GetParam().scenario, settings);
    const Outcome rtl = run_scenario(GetParam().scenario, settings + Words{"coprocessor.rtl=reference"});
    ASSERT_EQ(rtl.exit_code, 0) << rtl.err;
    EXPECT_GE(number_at(rtl, "/rtl/cycles"), number_at(model, "/coprocessor/cycles"));
    EXPECT_GT(number_at(rtl, "/rtl/results_checked"), number_at(model, "/coprocessor/operations/mul"));
    boost::json::object checked = figures(rtl);
    checked.erase("rtl");
    EXPECT_EQ(checked, figures(model));
}

INSTANTIATE_TEST_SUITE_P(Designs, ReferenceRtl, ::testing::ValuesIn(rtl_designs),
                         [](const auto& design) { return design.param.name; });

TEST(ReferenceRtl, RefusesByNameWhatItCannotHonour) {
    const Scratch scratch;
    for (const std::string setting : {"multiplier.kind=generic", "ram.latency=0", "falu.multipliers=17",
                                      "coprocessor.link=custom", "workload.partition=software"}) {
        const std::string message = "--set: " + setting.substr(0, setting.find('=')) + " is ";
        expect_bad_input(run_scenario("sike-toy", {setting, "coprocessor.rtl=reference"}), message);
        expect_bad_input(isovp({"rtl", "sike-toy", "--set", setting, "--out", scratch.path("rtl"), "-q"}),
                         message);
    }
    expect_bad_input(run_scenario("sike-toy", {"multiplier.kind=ffm2", "multiplier.post_cycles=3",
                                               "coprocessor.rtl=reference"}),
                     "multiplier.post_cycles is 3");
    expect_bad_input(isovp({"rtl", "koziel-sikep434", "--out", scratch.path("rtl")}),
                     "coprocessor.interlocks is false");
}

/// What `isovp rtl` writes for a key generation on the default design.
class RtlFolder : public ::testing::Test {
protected:
    enum Fault { late = 1, silent, unreduced, fatal, corner };

    void SetUp() override { ASSERT_EQ(write().exit_code, 0); }

    Outcome write() const {
        return isovp({"rtl", "sike-toy", "--set", "workload.operation=keygen", "--set",
                      "workload.driver=sleep", "--out", scratch.path("rtl")});
    }

    Outcome run(const Words& settings = {}) const {
        return run_scenario(
            "sike-toy",
            Words{"workload.operation=keygen", "coprocessor.rtl=" + scratch.path("rtl")} + settings,
            {"--difference", scratch.path("d.vcd")});
    }

    void plant(Fault fault) const {
        scratch.write("rtl/isovp_multiplier.sv", content_of(ISOVP_SOURCE "/tests/rtl/faulty_multiplier.sv"));
        scratch.write("rtl/fault.hex", std::to_string(fault) + "\n");
    }

    /// Turns every subtraction of the routines into an addition.
    void change_rom() const {
        std::istringstream words(content_of(scratch.path("rtl/rom.hex")));
        const std::string listing = isovp({"rom", "sike-toy"}).out;
        std::string changed;
        for (std::string word; words >> word; changed += word + "\n") {
            const std::size_t at = listing.find(word);
            if (at != std::string::npos &&
                listing.substr(at, listing.find('\n', at) - at).find(" sub ") != std::string::npos)
                word.back() = '1';
        }
        scratch.write("rtl/rom.hex", changed);
    }

    Scratch scratch;
};

TEST_F(RtlFolder, ItsTestBenchReplaysTheRunAndCatchesAChangedRom) {
    const Words make = {"make", "-C", scratch.path("rtl"),
                        "VERILATOR_FLAGS=-MAKEFLAGS OPT_FAST=-O0 -MAKEFLAGS OPT_GLOBAL=-O0"};
    const Outcome replay = run_program(make);
    EXPECT_EQ(replay.exit_code, 0) << replay.out << replay.err;
    const std::string accesses = content_of(scratch.path("rtl/tb/accesses.txt"));
    EXPECT_THAT(replay.out, HasSubstr(fmt::format("passed: {} accesses",
                                                  std::count(accesses.begin(), accesses.end(), '\n'))));
    EXPECT_NE(content_of(scratch.path("rtl/tb/interrupt.txt")), "");

    change_rom();
    const Outcome wrong = run_program(make);
    EXPECT_NE(wrong.exit_code, 0);
    EXPECT_THAT(wrong.out, HasSubstr("the read of"));
}

TEST_F(RtlFolder, AChangedRomWordIsCaughtByBothChecks) {
    ASSERT_EQ(run().exit_code, 0);
    change_rom();
    for (const std::string check : {"cycles", "values"}) {
        const Outcome outcome = run({"coprocessor.rtl_check=" + check});
        expect_ending(outcome, 1, "the coprocessor's RTL writes 0x");
        EXPECT_THAT(outcome.err, ::testing::ContainsRegex(R"(at [a-z]+\.routines:[0-9]+)"));
        EXPECT_THAT(outcome.err, HasSubstr("Its rom.hex is not what"));
        EXPECT_THAT(outcome.err, HasSubstr("Last micro-operations"));

        const Waveform waveform(content_of(scratch.path("d.vcd")));
        const auto last = [&](const std::string& name) { return waveform.digits_at(name, waveform.end); };
        EXPECT_EQ(last("soc.model.ram_slot"), last("soc.rtl.ram_slot"));
        EXPECT_NE(last("soc.model.ram_data"), last("soc.rtl.ram_data"));
    }
}

TEST_F(RtlFolder, PlantedFaultsAreCaught) {
    const std::string short_timeout = "coprocessor.rtl_timeout_cycles=5000";
    plant(late);
    expect_ending(run(), 1, "does not write slot");
    for (const std::string check : {"coprocessor.rtl_check=cycles", "coprocessor.rtl_check=values"}) {
        plant(silent);
        expect_ending(run({check, short_timeout}), 3, "5000 cycles");
        plant(unreduced);
        expect_ending(run({check}), 1, "but the model 0x");
        plant(fatal);
        expect_ending(run({check}), 3, "a planted assertion");
    }
}

TEST_F(RtlFolder, ARunAndAMeasurementFindACornerThatTheFirmwareMisses) {
    for (const std::string check : {"coprocessor.rtl_check=cycles", "coprocessor.rtl_check=values"}) {
        const Words measure = Words{"measure", "sike-toy", "--count", "20", "--json", "-"} +
                              set_options({"coprocessor.rtl=" + scratch.path("rtl"), check});
        ASSERT_EQ(isovp({"rtl", "sike-toy", "--out", scratch.path("right"), "-q"}).exit_code, 0);
        const Outcome right = isovp(measure + set_options({"coprocessor.rtl=" + scratch.path("right")}));
        ASSERT_EQ(right.exit_code, 0) << right.err;
        EXPECT_GT(number_at(right, "/rtl/results_checked"), 3000);

        plant(corner);
        for (const Outcome& wrong : {run({check}), isovp(measure)}) {
            EXPECT_EQ(wrong.exit_code, 1);
            EXPECT_THAT(wrong.err,
                        ::testing::ContainsRegex("RTL writes 0x.*The operands are 0x.*: isovp measure"));
        }
    }
}

TEST_F(RtlFolder, AFailuresCommandShowsTheWrongResultInsideTheRtl) {
    plant(unreduced);
    std::filesystem::current_path(scratch.path());
    for (const std::string check : {"coprocessor.rtl_check=cycles", "coprocessor.rtl_check=values"}) {
        const std::string message = text_at(run({check}), "/message");
        std::istringstream command(message.substr(message.rfind(": isovp ") + 8));
        ASSERT_EQ(isovp(Words(std::istream_iterator<std::string>(command), {})).exit_code, 1) << message;

        const Waveform inside(content_of("failure.vcd"));
        const Waveform outside(content_of(scratch.path("d.vcd")));
        const std::string& wrong = outside.digits_at("soc.rtl.ram_data", outside.end);
        EXPECT_EQ(inside.digits_at("soc.coprocessor_rtl.trace_data_o", outside.end - 1), wrong);
        EXPECT_THAT(inside.digits, ::testing::Contains(::testing::Pair(
                                       ::testing::MatchesRegex(R"(soc\.coprocessor_rtl\.u_falu\..*\.y_o)"),
                                       ::testing::Contains(::testing::Pair(::testing::_, wrong)))));
    }
}

TEST_F(RtlFolder, WithValuesTheRtlKeepsItsOwnTime) {
    for (const std::string driver :
         {"workload.driver=stall", "workload.driver=poll", "workload.driver=sleep"}) {
        const Outcome model = run_scenario("sike-toy", {"workload.operation=keygen", driver});
        if (driver == "workload.driver=stall") {
            const Outcome same = run({driver, "coprocessor.rtl_check=values"});
            EXPECT_EQ(number_at(same, "/time_s"), number_at(model, "/time_s"));
            EXPECT_EQ(number_at(same, "/coprocessor/cycles"), number_at(model, "/coprocessor/cycles"));
        }
        plant(late);
        const Outcome slower = run({driver, "coprocessor.rtl_check=values"});
        EXPECT_EQ(output(slower, "public_key"), output(model, "public_key"));
        EXPECT_GT(number_at(slower, "/time_s"), number_at(model, "/time_s"));
    }
}

TEST_F(RtlFolder, AMistakeGetsVerilatorsMessage) {
    scratch.write("rtl/isovp_lane.sv", "module isovp_lane;\nwire wire;\nendmodule\n");
    const Outcome outcome = run();
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("%Error: isovp_lane.sv:2"));
    expect_bad_input(run_scenario("sike-toy", {"coprocessor.rtl=" + scratch.path("rtl/tb/accesses.txt")}),
                     "is not a folder");
}

}  // namespace
}  // namespace isovp::testing
