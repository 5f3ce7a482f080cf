// A word-serial Montgomery multiplier: y = a * b / 2^N mod p, for a and b below p.
//
// It takes the operands with `start`, works on one word of a in each cycle, and then subtracts p if
// it must. `done` is high for one cycle, N / W + 2 cycles after the start.
module mont #(
    parameter int N = 448,  // a multiple of W
    parameter int W = 32
) (
    input  logic         clk,
    input  logic         rst,
    input  logic [N-1:0] p,
    input  logic [W-1:0] p_inv,  // -1/p mod 2^W
    input  logic         start,
    input  logic [N-1:0] a,
    input  logic [N-1:0] b,
    output logic         done,
    output logic [N-1:0] y
);

  localparam int Words = N / W;
  localparam int Wide = N + W + 1;

  logic [N-1:0] a_q, b_q;
  logic [N:0] sum_q;  // below 2p
  logic [$clog2(Words+2)-1:0] steps_left_q;

  // Adds a word of a times b, and then the multiple of p that clears the lowest word.
  function automatic logic [N:0] step(input logic [N:0] sum, input logic [W-1:0] word);
    logic [Wide-1:0] total;
    logic [W-1:0] quotient;
    total = Wide'(sum) + Wide'(word) * Wide'(b_q);
    quotient = total[W-1:0] * p_inv;
    total += Wide'(quotient) * Wide'(p);
    step = total[Wide-1:W];
  endfunction

  always_ff @(posedge clk) begin
    done <= !rst && steps_left_q == 1;
    if (rst) begin
      steps_left_q <= '0;
    end else if (start) begin
      steps_left_q <= $bits(steps_left_q)'(Words + 1);
      a_q <= a;
      b_q <= b;
      sum_q <= '0;
    end else if (steps_left_q > 1) begin
      steps_left_q <= steps_left_q - 1'b1;
      a_q <= a_q >> W;
      sum_q <= step(sum_q, a_q[W-1:0]);
    end else if (steps_left_q == 1) begin
      steps_left_q <= '0;
      y <= sum_q >= {1'b0, p} ? sum_q[N-1:0] - p : sum_q[N-1:0];
    end
  end

endmodule
