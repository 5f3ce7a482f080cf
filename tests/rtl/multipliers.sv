// Several multipliers in one module, right and wrong, so that the tests compile only once. A test
// picks one by the names of its ports. R is 2^N.
/* verilator lint_off WIDTH */
module multipliers #(
    parameter int N = 1
) (
    input logic         clk,
    input logic [N-1:0] p,
    input logic [N-1:0] p_inv,
    input logic [N-1:0] a,
    input logic [N-1:0] b,

    // A pipeline of five stages.
    input  logic         start,
    output logic         done,
    output logic [N-1:0] y,
    output logic [N-1:0] y_plain,
    output logic [  N:0] y_unreduced,
    output logic [N-1:0] y_disturbed,    // wrong if another product starts exactly four cycles later
    output logic         never,
    input  logic         start_finish,   // these two end the simulation at a product with 1
    input  logic         start_fatal,
    input  logic         paced_valid,    // the same pipeline takes a product every third cycle
    output logic         paced_ready,

    // One product at a time, in 3 cycles if a is even and else in 6.
    input  logic         in_valid,
    output logic         in_ready,
    output logic         out_valid,
    output logic [N-1:0] y_varying,

    // It starts when its reset is released, needs its operands all the time, and takes 7 cycles.
    input  logic         rst_n,
    output logic         held_done,
    output logic [N-1:0] y_held
);

  function automatic logic [N:0] unreduced(input logic [N-1:0] x, input logic [N-1:0] z);
    logic [2*N:0] t;
    logic [N-1:0] m;
    t = x * z;
    m = t[N-1:0] * p_inv;
    t += m * p;
    return t[2*N:N];
  endfunction

  function automatic logic [N-1:0] reduced(input logic [N:0] u);
    return N'(u >= {1'b0, p} ? u - p : u);
  endfunction

  logic takes;
  logic [4:0] valid_q;
  logic [N:0] stages_q[5];
  logic [N-1:0] plain_q[5];

  assign paced_ready = valid_q[1:0] == 0;
  assign takes = start || start_finish || start_fatal || (paced_valid && paced_ready);
  assign done = valid_q[4];
  assign never = 1'b0;
  assign y_unreduced = stages_q[4];
  assign y = reduced(stages_q[4]);
  assign y_plain = plain_q[4];
  assign y_disturbed = y ^ N'(valid_q[3:0] == 4'b0001);

  always_ff @(posedge clk) begin
    valid_q <= {valid_q[3:0], takes};
    if (takes) begin
      stages_q[0] <= unreduced(a, b);
      plain_q[0]  <= N'((2 * N)'(a) * (2 * N)'(b) % (2 * N)'(p));
    end
    for (int i = 1; i < 5; i++) {stages_q[i], plain_q[i]} <= {stages_q[i-1], plain_q[i-1]};
    if (start_finish && b == 1) $finish;
    if (start_fatal && b == 1) $fatal(1, "a planted assertion");
  end

  logic [2:0] left_q;

  assign in_ready  = left_q <= 1;
  assign out_valid = left_q == 1;

  always_ff @(posedge clk) begin
    if (in_valid && in_ready) begin
      left_q <= a[0] ? 6 : 3;
      y_varying <= reduced(unreduced(a, b));
    end else if (left_q != 0) begin
      left_q <= left_q - 1'b1;
    end
  end

  logic [2:0] age_q;

  assign held_done = age_q == 7;

  always_ff @(posedge clk or negedge rst_n) begin
    if (!rst_n) age_q <= '0;
    else if (!held_done) age_q <= age_q + 1'b1;
  end

  always_ff @(posedge clk) if (age_q == 6) y_held <= reduced(unreduced(a, b));

endmodule
