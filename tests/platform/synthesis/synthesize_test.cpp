// `characterise` and `synthesize` with the real tools, on small designs in the OSU 180 nm library.
#include <filesystem>

#include "platform/scenario/technology_file.h"
#include "tests/support/outcome.h"
#include "tests/support/tiny_library.h"
#include "tests/support/tools.h"

namespace isovp::testing {
namespace {

const std::string osu018 = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
const std::string example_multiplier = ISOVP_SOURCE "/examples/rtl_multiplier/scenario.toml";

class Synthesis : public ::testing::Test {
protected:
    void SetUp() override {
        if (!installed("yosys") || !installed("sta") || !installed("verilator") ||
            !std::filesystem::exists(osu018))
            GTEST_SKIP() << "needs Debian's yosys, opensta, verilator and qflow-tech-osu018";
    }

    static Outcome synthesize(const std::string& scenario, const Words& settings,
                              const Words& more = {"--liberty", osu018}) {
        return isovp(Words{"synthesize", scenario, "--json", "-"} + more + set_options(settings));
    }

    static double ratio(const Outcome& outcome, const std::string& figure) {
        return number_at(outcome, "/model/" + figure) / number_at(outcome, "/gates/" + figure);
    }

    static void expect_prediction_holds(const Outcome& outcome) {
        ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_NEAR(ratio(outcome, "mm2"), 1, 0.15);
        EXPECT_NEAR(ratio(outcome, "max_frequency_mhz"), 1, 0.20);
        EXPECT_NEAR(ratio(outcome, "product_energy_j"), 1, 0.25);
        EXPECT_NEAR(ratio(outcome, "flip_flops"), 1, 0.05);
    }

    Scratch scratch_;
};

TEST_F(Synthesis, CharacteriseGivesTheBuiltInTechnologyAndARunTakesItsFile) {
    const std::string file = scratch_.path("mine.toml");
    const Outcome outcome = isovp({"characterise", osu018, "--out", file, "--supply", "1.5"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    const TechnologyFile mine = load_technology(file);
    EXPECT_EQ(mine.note, "");
    EXPECT_EQ(mine.technology.default_v, 1.5);
    EXPECT_EQ(mine.technology.nand2_um2, 24);  // the library's NAND2X1

    // Another flow, with a gate simulator of its own, measured these on the same library.
    EXPECT_NEAR(mine.technology.word_multiplier_um2 / 172806, 1, 0.15);
    EXPECT_NEAR(mine.technology.word_product_pj / 347, 1, 0.20);
    EXPECT_NEAR(mine.technology.clocked_bit_pj / 0.207, 1, 0.15);

    const Outcome built_in = run_scenario("sike-toy", {"power.technology=asic180", "power.voltage=1.5"});
    const Outcome run = run_scenario("sike-toy", {"power.technology=" + file});
    for (const char* figure : {"/area/mm2", "/energy_j/total", "/max_frequency_mhz"})
        EXPECT_NEAR(number_at(run, figure) / number_at(built_in, figure), 1, 0.15) << figure;
    EXPECT_THAT(content_of(file), ::testing::ContainsRegex("\nmethod = \".*Yosys.*OpenSTA.*DFFPOSX1"));

    // With an empty cache, any step of the synthesis would add a line.
    const std::string program = ISOVP_BUILD "/bin/isovp";
    expect_bad_input(run_program({"env", "ISOVP_CACHE=" + scratch_.path("empty"), program, "characterise",
                                  osu018, "--out", file, "--supply", "0.3"}),
                     "--supply must be above");
    expect_bad_input(isovp({"characterise", osu018, "--out", file, "--threshold", "2", "-q"}),
                     "--threshold must be");
    EXPECT_EQ(load_technology(file).technology.default_v, 1.5);
}

TEST_F(Synthesis, TheModelPredictsAMultipliersGatesAndASecondRunComesFromTheCache) {
    const std::string netlist = scratch_.path("gates.v");
    const Outcome outcome = synthesize("sike-toy", {}, {"--liberty", osu018, "--netlist", netlist});
    expect_prediction_holds(outcome);
    const std::string statistics =
        run_program({"yosys", "-p", fmt::format("read_verilog {}; stat -liberty {}", netlist, osu018)}).out;
    const double yosys_um2 =
        std::stod(statistics.substr(statistics.find(':', statistics.find("Chip area")) + 1));
    EXPECT_NEAR(1e6 * number_at(outcome, "/gates/mm2"), yosys_um2, 1);
    EXPECT_THAT(outcome.err, HasSubstr("a run of sike-toy"));
    EXPECT_THAT(outcome.err, HasSubstr("those of asic180"));
    const Outcome measured =
        isovp({"measure", "sike-toy", "--set", "power.technology=asic180", "-q", "--json", "-"});
    EXPECT_DOUBLE_EQ(number_at(outcome, "/model/mm2"),
                     number_at(measured, "/area/by_module/multiplier/cell_mm2"));

    const Outcome again = synthesize("sike-toy", {});
    EXPECT_EQ(again.out, outcome.out);
    EXPECT_THAT(again.err, ::testing::Not(HasSubstr(" ...")));
}

TEST_F(Synthesis, TheModelPredictsTheWholeCoprocessorWithItsClockGatesAndMemories) {
    const Words small = {"workload.operation=keygen", "coprocessor.queue_depth=2",
                         "power.technology=asic180"};
    const Outcome outcome = synthesize("sike-toy", small, {"--liberty", osu018, "--whole"});
    expect_prediction_holds(outcome);
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("with [1-9][0-9]+ clock gates"));
    EXPECT_THAT(outcome.err, HasSubstr("The slowest path lies in the multiplier"));

    const Outcome run = run_scenario("sike-toy", small);
    EXPECT_NEAR(number_at(outcome, "/model/mm2"), number_at(run, "/area/coprocessor/cell_mm2"), 1e-6);
    EXPECT_GT(number_at(outcome, "/memories/mm2"), number_at(run, "/area/by_module/rom/mm2"));
}

TEST_F(Synthesis, TheMemoriesOfAChangedFolderBecomeTheBlockRamsOfTheReport) {
    const Words small = {"workload.operation=keygen", "coprocessor.queue_depth=2", "multiplier.rows=1"};
    const std::string folder = scratch_.path("rtl");
    ASSERT_EQ(isovp(Words{"rtl", "sike-toy", "--out", folder} + set_options(small)).exit_code, 0);
    std::string top = content_of(folder + "/isovp_coprocessor.sv");
    top.insert(top.rfind("endmodule"), "assign square_o = 32'(wb_dat_i[15:0]) * 32'(wb_dat_i[15:0]);\n");
    top.insert(top.find("input logic rst_i"), "output logic [31:0] square_o,\n");
    scratch_.write("rtl/isovp_coprocessor.sv", top);

    const Outcome outcome =
        synthesize("sike-toy", small + Words{"coprocessor.rtl=" + folder}, {"--fpga", "--whole"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    const Outcome run = run_scenario("sike-toy", small);
    for (const std::string memory : {"rom", "ram"}) {
        EXPECT_NEAR(number_at(run, "/area/by_module/" + memory + "/bram36") /
                        number_at(outcome, "/by_module/" + memory + "/gates/bram36"),
                    1, 0.10)
            << memory;
    }
    EXPECT_EQ(number_at(outcome, "/by_module/controller/gates/dsp"), 1);
    EXPECT_THAT(outcome.err, HasSubstr(", on a 7-series FPGA"));
}

TEST_F(Synthesis, AUsersMultiplierGivesFiguresThatARunThenTakes) {
    const Words small = {"field.prime=2^61-1", "multiplier.parameters.N=64"};
    const Outcome outcome = synthesize(example_multiplier, small);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    // It has at least its two operands and its sum in registers, and a flip-flop takes 96 µm².
    EXPECT_GT(number_at(outcome, "/gates/flip_flops"), 3 * 61);
    EXPECT_GT(number_at(outcome, "/gates/mm2"), 96e-6 * number_at(outcome, "/gates/flip_flops"));

    Words stated = small;
    std::istringstream words(outcome.err);
    for (std::string word; words >> word;) {
        if (word == "--set" && words >> word) stated.push_back(word);
    }
    const Outcome again = synthesize(example_multiplier, stated);
    for (const char* figure : {"mm2", "product_energy_j", "max_frequency_mhz"})
        EXPECT_NEAR(ratio(again, figure), 1, 0.01) << figure;
}

TEST_F(Synthesis, APipelineWithAnAsynchronousResetWorksInALibraryWithoutAFullAdder) {
    const std::string source = ISOVP_SOURCE "/tests/rtl/small_pipeline.sv";
    const std::string scenario = scratch_.write("s.toml", fmt::format(R"(field.prime = 251
        power.technology = "asic180"
        [multiplier]
        kind = "rtl"
        sources = ["{}"]
        top = "small_pipeline"
        form = "plain"
        reset_active = "low")",
                                                                      source));
    std::string text = content_of(osu018);
    text.insert(text.find('{', text.find("cell (FAX1)")) + 1, "dont_use : true;");
    const Words library = {"--liberty", scratch_.write("a library.lib", text)};

    const Outcome outcome = synthesize(scenario, {}, library);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(number_at(outcome, "/gates/flip_flops"), 16 + 8 + 2);
    EXPECT_THAT(outcome.err, HasSubstr("16 products in 16 cycles"));
    EXPECT_THAT(outcome.err, HasSubstr("The operands are random"));

    for (const auto& [define, message] : {std::pair("multiplier.defines.LATCH=1", "has a latch"),
                                          {"multiplier.defines.FALLING=1", "rising edge of 'clk'"}}) {
        const Outcome refused = synthesize(scenario, {define}, library);
        EXPECT_EQ(refused.exit_code, 2);
        EXPECT_THAT(refused.err, HasSubstr(message));
    }
}

TEST_F(Synthesis, AFileOfReadmemIsFoundBesideTheSourceAndAChangeOfItCounts) {
    scratch_.write("delayed.sv", R"(module delayed (input logic clk, rst, start, input logic [7:0] a, b,
                                                 output logic done, output logic [7:0] y);
          logic [7:0] wait_for[1], left;
          initial $readmemh("delay.hex", wait_for);
          always_ff @(posedge clk) begin
            done <= !rst && !start && left == 1;
            if (rst) left <= 0;
            else if (start) begin left <= wait_for[0]; y <= 8'(16'(a) * 16'(b) % 16'd251); end
            else if (left != 0) left <= left - 1;
          end
        endmodule)");
    const std::string scenario = scratch_.write("s.toml", R"(field.prime = 251
        power.technology = "asic180"
        multiplier = {kind = "rtl", sources = ["delayed.sv"], top = "delayed", form = "plain"})");
    // A product takes its delay and one cycle more. The gates must have it when Verilator does.
    for (const auto& [delay, cycles] : {std::pair("03\n", "in 64 cycles"), {"05\n", "in 96 cycles"}}) {
        scratch_.write("delay.hex", delay);
        const Outcome outcome = synthesize(scenario, {});
        ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr(cycles));
        EXPECT_THAT(outcome.err, ::testing::ContainsRegex("from [ab].*to +y"));
    }
}

TEST_F(Synthesis, OnAnFpgaItCountsTheDspBlocksOfEachWordMultiplier) {
    const Outcome outcome = synthesize("sike-toy", {"field.prime=2^61-1"}, {"--fpga"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(number_at(outcome, "/gates/dsp"), 2 * 2 * 4);  // two rows of two words, each 2 × 2 blocks
    EXPECT_EQ(number_at(outcome, "/model/dsp"), 2 * 2 * 4);
    EXPECT_NEAR(ratio(outcome, "flip_flops"), 1, 0.20);
    EXPECT_TRUE(outcome.json().at_pointer("/gates/mm2").is_null());
}

TEST(Synthesize, RefusesWhatItCannotDoBeforeItStarts) {
    const Scratch scratch;
    const std::string tiny = scratch.write("tiny.lib", tiny_library());
    expect_bad_input(isovp({"synthesize", "sike-toy"}), "either --liberty FILE");
    expect_bad_input(isovp({"synthesize", "sike-toy", "--fpga", "--liberty", tiny}), "either --liberty FILE");
    expect_bad_input(isovp({"synthesize", "sike-toy", "--fpga", "--set", "multiplier.kind=generic"}),
                     "generic, which has no RTL");
    expect_bad_input(isovp({"synthesize", "koziel-sikep434", "--fpga", "--whole"}),
                     "coprocessor.interlocks is false");
    expect_bad_input(isovp({"synthesize", "sike-toy", "--fpga", "--whole", "--set", "ram.latency=0"}),
                     "ram.latency is 0");
    expect_bad_input(isovp({"synthesize", "sike-toy", "--liberty", scratch.path("none.lib")}), "none.lib");
    expect_bad_input(
        isovp({"characterise", scratch.write("x.lib", "module x;"), "--out", scratch.path("x.toml")}),
        "x.lib:1: a Liberty file starts with");
    expect_bad_input(isovp({"characterise", tiny, "--out", tiny}), "already reads");
    const std::string program = ISOVP_BUILD "/bin/isovp";
    expect_bad_input(
        run_program({"env", "PATH=" + scratch.path(), program, "synthesize", "sike-toy", "--liberty", tiny}),
        "on Debian, install opensta");
}

}  // namespace
}  // namespace isovp::testing
