// The last step of all arithmetic on the digits of `radix`. Each sum is at most twice its digit's
// base less 2, and their value is below 2p. The result is that value modulo p, in proper digits.
//
// The value plus 1 carries out of the top digit just if the value is not below p. Leaving that carry out
// then subtracts p + 1. The first row finds each digit's own carry, and the second looks ahead.
module isovp_digit_settle #(
    parameter int                   Digits    = 2,
    parameter int                   DigitBits = 4,
    parameter logic [DigitBits-1:0] Radix     = 12,
    parameter logic [DigitBits-1:0] Top       = 6,   // the base of the top digit
    parameter int                   Stages    = 2    // 1 or 2
) (
    input  logic                            clk_i,
    input  logic [                Stages:0] valid_i,
    input  logic                            wraps_i,  // without it, the sums pass as they are
    input  logic [Digits*(DigitBits+1)-1:0] sums_i,
    output logic [    Digits*DigitBits-1:0] digits_o,
    output logic                            subtracted_o  // p
);

  localparam int W = DigitBits;

  // Each digit below its base, and whether it generates a carry, or would propagate one.
  function automatic logic [Digits*(W+2)-1:0] compared(input logic [Digits*(W+1)-1:0] sums, input logic wraps);
    logic [W:0] sum, base, less;
    for (int k = 0; k < Digits; k++) begin
      sum = sums[k*(W+1)+:W+1];
      base = {1'b0, k == Digits - 1 ? Top : Radix};
      less = sum - base;
      compared[k*W+:W] = wraps && !less[W] ? less[W-1:0] : sum[W-1:0];
      compared[Digits*W+k] = wraps && !less[W];
      compared[Digits*(W+1)+k] = wraps && sum == base - 1'b1;
    end
  endfunction

  function automatic logic [Digits*W:0] carried(input logic [Digits*(W+2)-1:0] state);
    logic [Digits:0] generates, propagates, trial, carries;
    generates = {1'b0, state[Digits*W+:Digits]};
    propagates = {1'b0, state[Digits*(W+1)+:Digits]};
    trial = ((generates | propagates) + generates + 1'b1) ^ propagates;
    carries = trial[Digits] ? trial : ((generates | propagates) + generates) ^ propagates;
    carried[Digits*W] = trial[Digits];
    for (int k = 0; k < Digits; k++) begin
      carried[k*W+:W] = !carries[k] ? state[k*W+:W] : propagates[k] ? '0 : state[k*W+:W] + 1'b1;
    end
  endfunction

  if (Stages == 1) begin : g_one_stage
    always_ff @(posedge clk_i) if (valid_i[0]) {subtracted_o, digits_o} <= carried(compared(sums_i, wraps_i));
  end else begin : g_two_stages
    logic [Digits*(W+2)-1:0] compared_q;
    always_ff @(posedge clk_i) begin
      if (valid_i[0]) compared_q <= compared(sums_i, wraps_i);
      if (valid_i[1]) {subtracted_o, digits_o} <= carried(compared_q);
    end
  end

  logic unused_valid;
  assign unused_valid = valid_i[Stages];

endmodule
