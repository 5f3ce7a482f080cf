// The folder as a SoC team takes it: its driver runs as firmware, and its test bench replays that run through
// each bus, with each handshake of a user's multiplier.
#include "tests/support/number.h"
#include "tests/support/outcome.h"
#include "tests/support/project.h"
#include "tests/support/rtl_folder.h"

namespace isovp::testing {
namespace {

const std::string exported_routines = R"(
const p = 2^61 - 1
step sum_of_products(out y: fp, a: fp, b: fp) { y = a * a + a * b + b * b - a }
)";

// It prints y for a = 2^40 + 3 and b = 2^50 + 6, two tests for zero, and the error of a slot beyond the last.
const std::string exported_main = R"(
#include "rtl/driver/isovp_driver.c"

static int32_t is_zero(int32_t slot) {
    isovp_fp_is_zero(slot);
    return isovp_driver_result();
}

int main(void) {
    const uint64_t operands[] = {(1ULL << 40) + 3, (1ULL << 50) + 6};
    uint64_t y = 0;
    if (isovp_driver_start() != 0) return 1;
    for (int32_t slot = 0; slot < 2; ++slot) {
        isovp_driver_write(slot, (const uint8_t*)&operands[slot], ISOVP_ELEMENT_LENGTH);
        isovp_fp_enter(slot, slot);
    }
    isovp_run_sum_of_products(2, 0, 1);
    isovp_fp_leave(3, 2);
    isovp_driver_read(3, (uint8_t*)&y, ISOVP_ELEMENT_LENGTH);
    isovp_fp_sub(4, 2, 2);
    const int32_t zeros = 10 * is_zero(4) + is_zero(2);
    isovp_fp_copy(ISOVP_USABLE_SLOTS, 0);
    printf("%llu %d %d\n", (unsigned long long)y, (int)zeros, isovp_driver_wait() == ISOVP_ERROR_BAD_SLOT);
    return isovp_driver_start();
}
)";

class ExportedFolder : public ::testing::Test {
protected:
    void SetUp() override {
        project.build();
        ASSERT_EQ(write().exit_code, 0);
        project.scratch.write("main.c", "#include <stdio.h>\n" + exported_main);
        project.build({"CFLAGS=-O2 -Wall -Wextra -Werror"});
    }

    Outcome write(const Words& options = {}) const {
        return isovp(Words{"rtl", scenario, "--set", "ram.slots=32", "--out", folder} + options);
    }

    std::string content(const std::string& name) const { return content_of(folder + "/" + name); }

    Project project{"int main(void) { return 0; }", exported_routines};
    const std::string scenario = project.scratch.path("scenario.toml");
    const std::string folder = project.scratch.path("rtl");
};

TEST_F(ExportedFolder, ItsDriverComputesOnTheModel) {
    const Number a = (Number(1) << 40) + 3;
    const Number b = (Number(1) << 50) + 6;
    const Number y = (a * a + a * b + b * b - a) % ((Number(1) << 61) - 1);
    const Outcome outcome = isovp({"run", scenario, "--set", "ram.slots=32", "-q"});
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(y.str() + " 10 1\n"));
}

TEST_F(ExportedFolder, ItsFilesDescribeTheDesign) {
    ASSERT_EQ(write({"--bus", "apb", "--set", "coprocessor.frequency_mhz=125"}).exit_code, 0);
    EXPECT_THAT(content("constraints.sdc"), HasSubstr("set period 8.0000\n"));
    EXPECT_THAT(content("constraints.sdc"), HasSubstr("[get_ports pclk]"));
    for (const char* line :
         {"| 0x20 | `COMMAND` | write |", "| `isovp_ram` | 2 | 32 | 64 |", "| clock | 125 MHz",
          "| 16 | `sum_of_products(y: 1 slot out, a: 1 slot in, b: 1 slot in)` |"})
        EXPECT_THAT(content("README.md"), HasSubstr(line));
    EXPECT_THAT(content("files.f"), ::testing::StartsWith("isovp_cfg.sv\n"));
}

TEST_F(ExportedFolder, ItKeepsItsBusUntilAnotherIsChosen) {
    ASSERT_EQ(write({"--bus", "APB", "--set", "workload.hash=keccak"}).exit_code, 0);
    ASSERT_EQ(write().exit_code, 0);
    EXPECT_THAT(content("files.f"), HasSubstr("isovp_apb.sv\n"));
    EXPECT_THAT(content("files.f"), ::testing::Not(HasSubstr("keccak")));
    ASSERT_EQ(write({"--bus", "axi4-lite"}).exit_code, 0);
    EXPECT_FALSE(std::filesystem::exists(folder + "/isovp_apb.sv"));
    expect_bad_input(write({"--bus", "ahb"}), "axi4-lite");
}

struct ExportedVariant {
    const char* name;
    const char* bus;
    Words settings;
};

const Words own_multiplier_settings = {"multiplier.kind=rtl", "multiplier.top=multipliers",
                                       "multiplier.sources=[\"" ISOVP_SOURCE "/tests/rtl/multipliers.sv\"]",
                                       "multiplier.parameters.N=64"};

const Words varying_multiplier_settings = {"multiplier.handshake=valid-ready",
                                           "multiplier.ports.result=y_varying"};

// Each costs a build by Verilator.
const std::vector<ExportedVariant> exported_variants = {
    {"Axi4LiteWithKeccakAndAPipeline", "axi4-lite", {"workload.hash=keccak"}},
    {"ApbWithResetStart",
     "apb",
     {"multiplier.handshake=reset-start", "multiplier.reset_active=low", "multiplier.ports.reset=rst_n",
      "multiplier.ports.done=held_done", "multiplier.ports.result=y_held"}},
    {"ApbWithKeccakAndAFixedLatency",
     "apb",
     {"workload.hash=keccak", "multiplier.handshake=fixed", "multiplier.latency=5", "multiplier.interval=2"}},
    {"WishboneWithAVaryingLatency", "wishbone",
     varying_multiplier_settings + Words{"multiplier.max_latency=6"}},
};

Words as_set_options(const Words& settings) {
    Words options;
    for (const std::string& setting : settings) options = options + Words{"--set", setting};
    return options;
}

class ExportedReplay : public ExportedFolder, public ::testing::WithParamInterface<ExportedVariant> {};

TEST_P(ExportedReplay, PassesInEveryCycleAndCatchesAWrongAnswer) {
    const Outcome written =
        write(Words{"--bus", GetParam().bus} + as_set_options(own_multiplier_settings + GetParam().settings));
    ASSERT_EQ(written.exit_code, 0) << written.err;
    const std::string accesses = content("tb/accesses.txt");
    const Outcome replay = make_in(folder, "replay");
    ASSERT_EQ(replay.exit_code, 0) << replay.out << replay.err;
    EXPECT_THAT(replay.out, HasSubstr(fmt::format("passed: {} accesses",
                                                  std::count(accesses.begin(), accesses.end(), '\n'))));
    EXPECT_THAT(replay.out, ::testing::Not(HasSubstr("only values")));

    // A refused write to ID; then a wide write to slot 0, a byte into it, and a wide read.
    const std::string more =
        "0 0 1 1 0 f 0\n0 0 1 0 200000 ff 1122334455667788\n0 0 1 0 200005 20 aa0000000000\n";
    project.scratch.write("rtl/tb/accesses.txt", accesses + more + "0 0 0 0 200000 ff 1122aa4455667788\n");
    const Outcome by_values = make_in(folder, "values");
    EXPECT_EQ(by_values.exit_code, 0) << by_values.out;

    project.scratch.write("rtl/tb/accesses.txt", accesses + more + "0 0 0 0 200000 ff 1122334455667788\n");
    const Outcome wrong = make_in(folder, "values");
    EXPECT_NE(wrong.exit_code, 0);
    EXPECT_THAT(wrong.out, HasSubstr("the read of"));
}

INSTANTIATE_TEST_SUITE_P(Designs, ExportedReplay, ::testing::ValuesIn(exported_variants),
                         [](const auto& variant) { return variant.param.name; });

TEST_F(ExportedFolder, WithTheExamplesMultiplierItEqualsTheModelUnderTheFirmware) {
    const Words settings = {"multiplier.kind=rtl", "multiplier.top=mont", "multiplier.parameters.N=64",
                            "multiplier.sources=[\"" ISOVP_SOURCE "/examples/rtl_multiplier/mont.sv\"]"};
    ASSERT_EQ(write(as_set_options(settings)).exit_code, 0);
    for (const std::string& rtl : {folder, std::string("reference")}) {
        const Outcome outcome =
            run_scenario(scenario, settings + Words{"ram.slots=32", "coprocessor.rtl=" + rtl});
        ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_GT(number_at(outcome, "/rtl/results_checked"),
                  number_at(outcome, "/coprocessor/operations/mul"));
    }
}

TEST_F(ExportedFolder, AVaryingLatencyNeedsItsBound) {
    const Words options = as_set_options(own_multiplier_settings + varying_multiplier_settings);
    EXPECT_THAT(write(options).err, HasSubstr("set multiplier.max_latency"));
    EXPECT_THAT(write(options + Words{"--set", "multiplier.max_latency=5"}).err,
                HasSubstr("took 3 to 6 cycles"));
}

}  // namespace
}  // namespace isovp::testing
