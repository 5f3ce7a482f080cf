// The post-processor of `ffm2`. With C = a * b and an estimate q of C / (Odd * 2^Shift), it finds
// the true quotient and the remainder r. The product is then r + q or r - q, corrected by p.
//
// Each of its four sums has a cycle. It takes one product at a time.
module isovp_ffm2_post #(
    parameter int              Bits     = 61,  // of p
    parameter int              Shift    = 1,
    parameter int              Cycles   = 7,   // at least 4
    parameter logic            MinusOne = 1,   // whether p = Odd * 2^Shift - 1, and not + 1
    parameter logic [Bits+1:0] Odd      = 1,
    parameter logic [Bits+1:0] Prime    = 3
) (
    input logic clk_i,
    input logic rst_i,

    // The remainder is below twice the divisor, so the low bits of C and of q * Odd suffice.
    input  logic            start_i,
    input  logic [Bits+1:0] c_i,
    input  logic [Bits+1:0] q_i,
    input  logic [Bits+1:0] q_odd_i,
    output logic            ready_o,
    output logic            done_o,
    output logic [Bits-1:0] y_o
);

  localparam int W = Bits + 2;
  localparam int TimerBits = $clog2(Cycles + 1);
  localparam logic [W-1:0] Divisor = Odd << Shift;

  logic [TimerBits-1:0] timer_q;  // the cycles since the start; 0 when idle

  assign done_o  = timer_q == TimerBits'(Cycles);
  assign ready_o = timer_q == 0 || done_o;

  always_ff @(posedge clk_i) begin
    if (rst_i) timer_q <= '0;
    else if (start_i) timer_q <= 1;
    else timer_q <= ready_o ? '0 : timer_q + 1'b1;
  end

  logic [W-1:0] q_q, rough, reduced, folded, corrected;
  logic too_small;  // the estimate

  always_ff @(posedge clk_i) if (start_i) q_q <= q_i;

  isovp_wide_sum #(
      .Width(W)
  ) u_remainder (
      .clk_i,
      .clear_i (1'b0),
      .enable_i(start_i),
      .terms_i ({~(q_odd_i << Shift), c_i}),
      .carry_i (1'b1),
      .sum_o   (rough)
  );

  isovp_wide_sum #(
      .Width(W)
  ) u_quotient (
      .clk_i,
      .clear_i (1'b0),
      .enable_i(timer_q == 1),
      .terms_i ({-Divisor, rough}),
      .carry_i (1'b0),
      .sum_o   (reduced)
  );

  assign too_small = !reduced[W-1];

  isovp_wide_sum #(
      .Width(W)
  ) u_fold (
      .clk_i,
      .clear_i (1'b0),
      .enable_i(timer_q == 2),
      .terms_i ({MinusOne ? q_q : ~q_q, too_small ? reduced : rough}),
      .carry_i (too_small == MinusOne),
      .sum_o   (folded)
  );

  isovp_wide_sum #(
      .Width(W)
  ) u_correction (
      .clk_i,
      .clear_i (1'b0),
      .enable_i(timer_q == 3),
      .terms_i ({MinusOne ? -Prime : Prime, folded}),
      .carry_i (1'b0),
      .sum_o   (corrected)
  );

  assign y_o = (MinusOne ? corrected[W-1] : !folded[W-1]) ? folded[Bits-1:0] : corrected[Bits-1:0];

  logic unused_bits;
  assign unused_bits = ^corrected;

endmodule
