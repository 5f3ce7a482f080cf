// The pipeline of an adder in the RTL. Random operands hardly ever carry across a whole piece or group, so
// Yosys proves it for all operands of a small width.
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

/// Elements of 13 bits are below 8186 = 2 × 4093. No number of pieces or size of a group divides that width.
constexpr std::string_view sum_settings = R"(package isovp_cfg;
  localparam int ElementBits = 13;
  localparam int AddLatency = {};
  localparam int CarryCompaction = {};
  localparam logic [12:0] Bound = 8186;
  localparam logic [12:0] ShiftedPrime = 4093;
endpackage
)";

/// The expected result travels through the pipeline as the note.
constexpr std::string_view sum_claim = R"(
module claim (input logic clk_i, valid_i, input logic [1:0] mode, input logic [12:0] a, b, output logic holds);
  localparam logic [1:0] Add = 0, Subtract = 1, Reduce = 2, Copy = 3;
  logic [14:0] modulus, exact;
  logic [13:0] wanted, note;
  logic [12:0] y;
  logic allowed, valid, corrected;

  assign modulus = mode == Reduce ? 4093 : 8186;
  assign exact = mode == Subtract ? a - b : a + b;
  assign allowed = mode == Copy ? b == 0 : mode == Reduce ? exact < 2 * modulus : a < modulus && b < modulus;
  assign wanted = mode == Copy ? {1'b0, a} : exact[14] ? {1'b1, 13'(exact + modulus)} :
                  exact >= modulus ? {1'b1, 13'(exact - modulus)} : {1'b0, exact[12:0]};

  isovp_modular_sum #(.NoteBits(14)) u_sum (
      .clk_i, .rst_i(1'b0), .valid_i(valid_i && allowed), .subtracts_i(mode == Subtract), .wraps_i(mode != Copy),
      .reduces_i(mode == Reduce), .note_i(wanted), .a_i(a), .b_i(b), .valid_o(valid), .corrected_o(corrected),
      .note_o(note), .y_o(y));

  logic [isovp_cfg::AddLatency:0] taken;
  assign taken[0] = valid_i && allowed;
  always_ff @(posedge clk_i) taken[isovp_cfg::AddLatency:1] <= taken[isovp_cfg::AddLatency-1:0];
  assign holds = valid == taken[isovp_cfg::AddLatency] && (!valid || {corrected, y} == note);
endmodule
)";

TEST(ModularSum, IsRightForAllOperandsWithAnyStagesAndCompaction) {
    std::string modules(sum_claim);
    for (const std::string file : {"falu/rtl/isovp_modular_sum.sv", "falu/rtl/isovp_carry_chain.sv",
                                   "core/rtl/isovp_delay.sv", "core/rtl/isovp_clock_gate.sv"})
        modules += content_of(ISOVP_SOURCE "/ip/" + file);
    for (const auto& [latency, compaction] : {std::pair(1, 1), {2, 0}, {2, 3}, {3, 2}, {4, 4}, {6, 0}}) {
        const Scratch scratch;
        const std::string design =
            scratch.write("sum.sv", fmt::format(sum_settings, latency, compaction) + modules);
        const Outcome proof = run_program(
            {"yosys", "-q", "-f", "verilog -sv", design, "-p",
             fmt::format("prep -flatten -top claim; sat -verify -seq {} -set-init-zero -prove holds 1",
                         latency + 2)});
        EXPECT_EQ(proof.exit_code, 0) << latency << " stages, " << compaction << " levels: " << proof.err;
    }
}

}  // namespace
}  // namespace isovp::testing
