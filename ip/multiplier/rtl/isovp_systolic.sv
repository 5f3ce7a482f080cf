// The multiplier `systolic`: Orup's Montgomery product y = a * b / 2^(DigitBits * Digits), modulo a
// multiple M of p that is -1 modulo the radix. Operands and result are below 2M.
//
// Round i, from 0 to Digits, computes S = (S >> DigitBits) + q * ((M + 1) >> DigitBits) + a_i * b,
// where q is the lowest digit of S. Element j of the array does digit j of round i in its cycle
// 2i + j. So a product uses an element in every other cycle, and a second way can use the rest.
module isovp_systolic #(
    parameter int               Width     = 64,
    parameter int               DigitBits = 24,
    parameter int               Digits    = 3,
    parameter int               Ways      = 1,
    parameter logic [Width-1:0] Multiple  = 3    // M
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

  localparam int K = DigitBits;
  localparam int ArrayBits = Digits * K;
  localparam int Latency = 3 * Digits + 4;
  localparam int RoundBits = $clog2(Digits + 2);
  localparam logic [ArrayBits-1:0] Factor = (ArrayBits'(Multiple) + 1'b1) >> K;

  isovp_booking #(
      .Interval(2 * Digits + 5),
      .Ways    (Ways)
  ) u_booking (
      .*
  );

  // Way 0 enters the array in even cycles and way 1 in odd ones, so a product may have to wait a
  // cycle for its turn. The latency leaves room for that.
  logic start_way_q, done_way_q, odd_cycle_q;
  logic [Latency-1:0] started_q;
  logic clk, unused_enable;

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(rst_i || start_i || started_q != 0),
      .clk_o   (clk),
      .enable_o(unused_enable)
  );

  always_ff @(posedge clk) begin
    if (rst_i) begin
      {start_way_q, done_way_q, odd_cycle_q} <= '0;
      started_q <= '0;
    end else begin
      odd_cycle_q <= !odd_cycle_q;
      started_q   <= {started_q[Latency-2:0], start_i};
      if (start_i && Ways == 2) start_way_q <= !start_way_q;
      if (done_o && Ways == 2) done_way_q <= !done_way_q;
    end
  end

  assign done_o = started_q[Latency-1];

  // What each way offers to element 0.
  logic [Ways-1:0] feeds, feeds_first, feeds_last;
  logic [Ways*K-1:0] a_digits;

  for (genvar way = 0; way < Ways; way++) begin : g_way
    logic [ArrayBits-1:0] a_q, b_q;
    logic [RoundBits-1:0] rounds_left_q;

    assign feeds[way] = rounds_left_q != 0 && odd_cycle_q == 1'(way);
    assign feeds_first[way] = feeds[way] && rounds_left_q == RoundBits'(Digits + 1);
    assign feeds_last[way] = feeds[way] && rounds_left_q == 1;
    assign a_digits[way*K+:K] = a_q[K-1:0];

    always_ff @(posedge clk) begin
      if (rst_i) begin
        rounds_left_q <= '0;
      end else if (start_i && start_way_q == 1'(way)) begin
        rounds_left_q <= RoundBits'(Digits + 1);
        a_q <= ArrayBits'(a_i);
        b_q <= ArrayBits'(b_i);
      end else if (feeds[way]) begin
        rounds_left_q <= rounds_left_q - 1'b1;
        a_q <= a_q >> K;
      end
    end
  end

  logic [ArrayBits-1:0] result;

  for (genvar j = 0; j < Digits; j++) begin : g_element
    // From the element below, or from the ways; and the same a cycle later, for the element above.
    logic valid, first, last, valid_q, first_q, last_q;
    logic [K-1:0] a, q, a_q, q_q;
    logic [K:0] carry, carry_q;
    logic [K-1:0] above, sum_q;  // digits j + 1 and j of S
    logic way;

    assign way = Ways == 2 && odd_cycle_q != 1'(j);

    if (j == 0) begin : g_lowest
      logic [K-1:0] quotient_q;
      always_ff @(posedge clk) quotient_q <= sum_q;
      assign {valid, first, last} = {|feeds, |feeds_first, |feeds_last};
      assign a = way ? a_digits[(Ways-1)*K+:K] : a_digits[K-1:0];
      assign q = first ? '0 : quotient_q;
      assign carry = '0;
    end else begin : g_higher
      assign valid = g_element[j-1].valid_q;
      assign first = g_element[j-1].first_q;
      assign last = g_element[j-1].last_q;
      assign a = g_element[j-1].a_q;
      assign q = g_element[j-1].q_q;
      assign carry = g_element[j-1].carry_q;
    end

    if (j == Digits - 1) begin : g_highest
      // S has one digit more than the array has elements: this element's own carry.
      logic [K-1:0] top_q;
      logic unused_outputs;
      always_ff @(posedge clk) top_q <= carry_q[K-1:0];
      assign above = top_q;
      assign unused_outputs = ^{first_q, a_q, q_q, carry_q[K]};
    end else begin : g_lower
      assign above = g_element[j+1].sum_q;
    end

    // The element keeps its digit of b, since the way may take its next operands before the last
    // round has come this far. It also keeps its digit of the result until all are there.
    logic [K-1:0] b, b_q[2], result_q[2];

    assign b = !first ? b_q[way] : way ? g_way[Ways-1].b_q[j*K+:K] : g_way[0].b_q[j*K+:K];
    assign result[j*K+:K] = result_q[done_way_q];

    always_ff @(posedge clk) begin
      valid_q <= valid && !rst_i;
      if (valid) begin
        {first_q, last_q, a_q, q_q} <= {first, last, a, q};
        {carry_q, sum_q} <= (2 * K + 1)'(a) * (2 * K + 1)'(b) +
            (2 * K + 1)'(q) * (2 * K + 1)'(Factor[j*K+:K]) + (2 * K + 1)'(carry) +
            (first ? '0 : (2 * K + 1)'(above));
        if (first) b_q[way] <= b;
      end
      if (valid_q && last_q) result_q[Ways==2&&!way] <= sum_q;
    end
  end

  // The elements and the array need not be equally wide. Values below 2M fit into both.
  logic unused_bits;
  assign unused_bits = ^{a_i, b_i, result};
  assign y_o = Width'(result);

endmodule
