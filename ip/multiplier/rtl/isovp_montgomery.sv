// The multiplier `montgomery`: y = a * b / R mod p, with R = 2^Width. One integer multiplier
// computes T = a * b, m = T * NegativeInverse mod R, and m * p in turn. It is not pipelined.
module isovp_montgomery #(
    parameter int               Width           = 64,
    parameter int               WordBits        = 32,
    parameter int               Rows            = 2,
    parameter int               Stages          = 1,
    parameter logic [Width-1:0] Prime           = 3,
    parameter logic [Width-1:0] NegativeInverse = 1    // -1/p mod R
) (
    input logic clk_i,
    input logic rst_i,

    input  logic late_i,
    input  logic book_i,
    output logic ready_o,

    input  logic             start_i,
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    output logic             done_o,
    output logic [Width-1:0] y_o
);

  localparam int Words = (Width + WordBits - 1) / WordBits;
  localparam int ProductCycles = 2 * ((Words + Rows - 1) / Rows) + Stages + 5;
  localparam int Latency = 3 * ProductCycles + 21;
  localparam int TimerBits = $clog2(Latency + 1);

  isovp_booking #(.Interval(Latency)) u_booking (.*);

  logic [TimerBits-1:0] timer_q;  // the cycles since the start; 0 when idle
  logic has_t, has_m, has_mp;

  logic clk, unused_enable;

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(rst_i || start_i || timer_q != 0),
      .clk_o   (clk),
      .enable_o(unused_enable)
  );

  assign has_t  = timer_q == TimerBits'(ProductCycles);
  assign has_m  = timer_q == TimerBits'(2 * ProductCycles);
  assign has_mp = timer_q == TimerBits'(3 * ProductCycles);
  assign done_o = timer_q == TimerBits'(Latency);

  always_ff @(posedge clk) begin
    if (rst_i) timer_q <= '0;
    else if (start_i) timer_q <= 1;
    else timer_q <= timer_q != 0 && !done_o ? timer_q + 1'b1 : '0;
  end

  logic [2*Width-1:0] product;

  isovp_row_multiplier #(
      .Width   (Width),
      .WordBits(WordBits),
      .Rows    (Rows),
      .Stages  (Stages)
  ) u_integer (
      .clk_i  (clk),
      .rst_i,
      .start_i(start_i || has_t || has_m),
      .a_i    (start_i ? a_i : product[Width-1:0]),
      .b_i    (start_i ? b_i : has_t ? NegativeInverse : Prime),
      .y_o    (product)
  );

  // The low halves of T and m * p add up to 0 or to R, so only their carry is needed.
  logic [Width:0] sum, corrected;
  logic carry_q;

  always_ff @(posedge clk) if (has_t) carry_q <= product[Width-1:0] != 0;

  isovp_wide_sum #(
      .Width(Width + 1)
  ) u_high_halves (
      .clk_i   (clk),
      .clear_i (start_i),
      .enable_i(has_t || has_mp),
      .terms_i ({1'b0, product[2*Width-1:Width], sum}),
      .carry_i (has_mp && carry_q),
      .sum_o   (sum)
  );

  isovp_wide_sum #(
      .Width(Width + 1)
  ) u_correction (
      .clk_i   (clk),
      .clear_i (1'b0),
      .enable_i(timer_q == TimerBits'(Latency - 1)),
      .terms_i ({-{1'b0, Prime}, sum}),
      .carry_i (1'b0),
      .sum_o   (corrected)
  );

  assign y_o = corrected[Width] ? sum[Width-1:0] : corrected[Width-1:0];

endmodule
