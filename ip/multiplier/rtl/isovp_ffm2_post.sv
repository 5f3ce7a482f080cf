// The post-processor of `ffm2`. With C = a * b and an estimate q of C / (Odd * 2^Shift), it finds
// the true quotient and the remainder r. The product is then r + q or r - q, corrected by p.
//
// Its four steps get a cycle each if there are that many. It takes one product at a time.
module isovp_ffm2_post #(
    parameter int              Bits     = 61,  // of p
    parameter int              Shift    = 1,
    parameter int              Cycles   = 7,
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

  logic estimated, divided, folded;
  logic [W-1:0] rough_r, rough_q, r, q, sum;

  isovp_delay #(
      .Width (2 * W),
      .Cycles(Cycles >= 4 ? 1 : 0)
  ) u_remainder (
      .clk_i,
      .rst_i,
      .valid_i(start_i),
      .data_i ({c_i - (q_odd_i << Shift), q_i}),
      .valid_o(estimated),
      .data_o ({rough_r, rough_q})
  );

  isovp_delay #(
      .Width (2 * W),
      .Cycles(Cycles >= 2 ? 1 : 0)
  ) u_quotient (
      .clk_i,
      .rst_i,
      .valid_i(estimated),
      .data_i (rough_r >= Divisor ? {rough_r - Divisor, rough_q + 1'b1} : {rough_r, rough_q}),
      .valid_o(divided),
      .data_o ({r, q})
  );

  isovp_delay #(
      .Width (W),
      .Cycles(Cycles >= 3 ? 1 : 0)
  ) u_fold (
      .clk_i,
      .rst_i,
      .valid_i(divided),
      .data_i (MinusOne ? r + q : r - q),
      .valid_o(folded),
      .data_o (sum)
  );

  always_ff @(posedge clk_i) begin
    if (folded) y_o <= Bits'(sum[W-1] ? sum + Prime : sum >= Prime ? sum - Prime : sum);
  end

endmodule
