// Netlists that are small enough to work out by hand. tiny_library.h has the cells' figures.
#include "platform/synthesis/gate_simulator.h"

#include <gmock/gmock.h>

#include "ip/core/error.h"
#include "platform/synthesis/leakage.h"
#include "tests/support/tiny_library.h"

namespace isovp::testing {
namespace {

class Gates : public ::testing::Test {
protected:
    Netlist netlist_of(const std::string& body) const {
        return read_blif(".model top\n.inputs clk a\n.outputs y\n" + body, library_, "clk", "here");
    }

    /// The input is low for a cycle, and then has these levels in the measured cycles.
    GateActivity run(const Netlist& netlist,
                     const std::vector<std::pair<int, int>>& inputs_and_outputs) const {
        Stimulus stimulus{{{}}, 1};
        for (const auto& [a, y] : inputs_and_outputs) stimulus.cycles.push_back({{{"a", a}}, {{"y", y}}});
        Progress progress("Simulating");
        return simulate_gates(netlist, library_, stimulus, "here", progress);
    }

    std::string error_of(const std::string& body) const {
        try {
            run(netlist_of(body), {{1, 1}});
        } catch (const InputError& error) {
            return error.what();
        }
        return "no error";
    }

    CellLibrary library_ = read_cell_library(tiny_library(), "tiny.lib");
};

TEST_F(Gates, AnEdgeCostsItsLoadAndItsCellAndTheClockHasTwoInEachCycle) {
    const Netlist netlist = netlist_of(".subckt DFF CK=clk D=a Y=q\n.subckt INV A=q Y=y\n");
    EXPECT_EQ(netlist.area_um2(), 3 + 2);
    EXPECT_NEAR(leakage_uw(netlist, "here"), 0.020, 1e-12);
    EXPECT_NEAR(run(netlist, {{0, 1}}).energy_pj, 0.004, 1e-9);

    // Three cycles of the clock; then a, q and y have one edge each.
    const GateActivity activity = run(netlist, {{1, 1}, {1, 0}, {1, 0}});
    EXPECT_EQ(activity.edges, 3U);
    EXPECT_EQ(activity.values_checked, 3U);
    EXPECT_NEAR(activity.energy_pj, 3 * 0.004 + 0.002 + (0.013 + 0.002) + 0.003, 1e-8);
}

TEST_F(Gates, AGlitchCountsOnlyIfItOutlastsTheDelayOfItsGate) {
    // The XOR takes 80 ps, and its inputs differ for 32 ps for each buffer.
    const std::string two = ".subckt BUF A=a Y=b1\n.subckt BUF A=b1 Y=b2\n";
    const GateActivity swallowed = run(netlist_of(two + ".subckt XOR A=a B=b2 Y=y\n"), {{1, 0}});
    EXPECT_EQ(swallowed.edges, 3U);
    EXPECT_NEAR(swallowed.energy_pj, 0.004 + 2 * 0.007, 1e-8);

    const GateActivity passed =
        run(netlist_of(two + ".subckt BUF A=b2 Y=b3\n.subckt XOR A=a B=b3 Y=y\n"), {{1, 0}});
    EXPECT_EQ(passed.edges, 6U);
    EXPECT_NEAR(passed.energy_pj, 0.004 + 3 * 0.007 + 2 * 0.011, 1e-8);
}

TEST_F(Gates, TheEnergyOfAnArcFollowsItsCondition) {
    library_ = read_cell_library(tiny_library(R"(cell (GATED) { area : 1; cell_leakage_power : 0;
        pin (A) { direction : input; capacitance : 0;
          internal_power () { when : "!B"; rise_power (scalar) { values ("100"); } fall_power (scalar) { values ("200"); } } }
        pin (B) { direction : input; capacitance : 0; }
        pin (Y) { direction : output; function : "A&B"; )" +
                                              tiny_timing("A B", 9) + R"(
          internal_power () { related_pin : "B"; power (scalar) { values ("1"); } }
          internal_power () { related_pin : "A"; rise_power (scalar) { values ("400"); } } } })"),
                                 "tiny.lib");
    EXPECT_NEAR(run(netlist_of(".subckt GATED A=a B=$false Y=y\n"), {{1, 0}, {0, 0}}).energy_pj, 0.3, 1e-7);
    EXPECT_NEAR(run(netlist_of(".subckt GATED A=a B=$true Y=y\n"), {{1, 1}, {0, 0}}).energy_pj, 0.4, 1e-7);
}

TEST_F(Gates, AFlipFlopBehindAClockGateHoldsItsBitAndTakesNoPulse) {
    // The flip-flop toggles whenever it is clocked. The library has no clock gate, so a flip-flop's figures
    // serve.
    const Netlist netlist = netlist_of(
        ".subckt isovp_gating_cell enable=a clock=clk gated=g\n.subckt DFF CK=g D=d Y=y\n.subckt INV A=y "
        "Y=d\n");
    EXPECT_EQ(netlist.area_um2(), 3 + 3 + 2);
    EXPECT_NEAR(run(netlist, {{0, 0}, {0, 0}}).energy_pj, 2 * 0.004, 1e-8);

    // Four pulses reach the gate, and one passes it. Its enable has two edges, and y and d have one.
    EXPECT_NEAR(run(netlist, {{1, 0}, {0, 1}, {0, 1}, {0, 1}}).energy_pj,
                4 * 0.004 + (2 * 0.013 + 0.004) + 2 * 0.002 + (0.013 + 0.002) + (0.003 + 0.002), 1e-8);
    EXPECT_THAT(netlist_verilog(netlist), ::testing::ContainsRegex("CK.clock.*CK.clock"));
}

TEST_F(Gates, LeakageFollowsHowOftenEachPinIsHighThroughGatesAndFlipFlops) {
    library_ = read_cell_library(tiny_library(tiny_cell("LEAKY", {"A"}, "!A", 1, 1, R"(
        leakage_power () { when : "A"; value : 1000; } leakage_power () { when : "!A"; value : 200; })")),
                                 "tiny.lib");
    const Netlist netlist = netlist_of(
        ".subckt BUF A=a Y=b\n.subckt NAND A=a B=b Y=n\n.subckt DFF CK=clk D=n Y=q\n.subckt LEAKY A=q Y=y\n");
    EXPECT_NEAR(leakage_uw(netlist, "here"), 3 * 0.010 + 0.75 * 1 + 0.25 * 0.2, 1e-9);
}

TEST_F(Gates, ModulesAreFlattenedOnceForEachInstance) {
    const Netlist netlist = netlist_of(
        ".subckt pair i=a o=m\n.subckt pair i=m o=n\n.conn n y\n.end\n"
        ".model pair\n.inputs i\n.outputs o\n.subckt INV A=i Y=m\n.subckt NAND A=m B=$true Y=n\n.conn n "
        "o\n.end\n");
    EXPECT_EQ(netlist.instances.size(), 4U);
    EXPECT_EQ(run(netlist, {{1, 1}, {0, 0}}).edges, 10U);
}

TEST_F(Gates, BuffersFormABalancedTreeAndLeaveTheClockAlone) {
    std::string body = ".conn q249 y\n";
    for (int i = 0; i < 250; ++i) body += fmt::format(".subckt DFF CK=clk D=a Y=q{}\n", i);
    Netlist netlist = netlist_of(body);
    add_buffers(netlist, library_.cells[library_.buffer]);
    EXPECT_EQ(netlist.instances.size(), 250U + 25 + 3);
    std::map<Net, int> loads;
    for (const Netlist::Instance& instance : netlist.instances) ++loads[netlist.input_of(instance, 0)];
    for (const auto& [net, count] : loads) EXPECT_LE(count, 10);
    EXPECT_EQ(run(netlist, {{1, 0}, {1, 1}}).edges, 1U + 28 + 250);
}

TEST_F(Gates, RefuseALoopAnotherClockAnUnknownCellAndAWrongResult) {
    using ::testing::HasSubstr;
    EXPECT_THAT(error_of(".subckt NAND A=a B=y Y=y\n"), HasSubstr("here: the design has a loop"));
    EXPECT_THAT(error_of(".subckt DFF CK=a D=a Y=y\n"), HasSubstr("rising edge of 'clk'"));
    EXPECT_THAT(error_of(".subckt SRAM A=a Y=y\n"), HasSubstr("has a 'SRAM'"));
    EXPECT_THAT(error_of(".subckt INV A=a Y=y\n"), HasSubstr("in cycle 1 the gates give y = 0x0, not 0x1"));
}

}  // namespace
}  // namespace isovp::testing
