// The multiplier `radix`, after Tian et al.: y = a * b mod p, on n digits in a radix R, where
// p + 1 = Top * R^(n - 1) and so R^n = Wrap modulo p. A convolution gives a column for each digit, and
// divisions by R carry the columns into digits.
//
// A conversion runs on the same multipliers. In the place of b it gets a bit that no element has, and
// multiplies each piece of a with a row of constants:
//   bit PlaceBits - 1: a is a plain residue, and row i has the digits of 2^(i * DigitBits)
//   bit Width - 1:     the result is a plain residue, and row i has the pieces of R^i
module isovp_radix #(
    parameter int                   Width     = 128,
    parameter int                   Bits      = 7,    // of p
    parameter int                   Digits    = 2,
    parameter int                   DigitBits = 4,
    parameter int                   TopBits   = 3,
    parameter int                   PlaceBits = 64,   // from one digit of an element to the next
    parameter logic [DigitBits-1:0] Radix     = 12,
    parameter logic [DigitBits-1:0] Top       = 6,

    // Of isovp_convolution, or with `Paired` of isovp_paired_convolution.
    parameter int                                        Paired        = 0,
    parameter int                                        Rows          = 2,
    parameter int                                        FactorBits    = 5,
    parameter int                                        ColumnBits    = 10,
    parameter logic [                     DigitBits-1:0] Wrap          = 2,
    parameter logic [Digits*(Digits+1)/2*FactorBits-1:0] EnterTable    = 0,
    parameter logic [Digits*(Digits+1)/2*FactorBits-1:0] LeaveTable    = 0,
    parameter int                                        ProductLevels = 0,
    parameter int                                        ProductStages = 1,
    parameter int                                        TreeStages    = 1,

    // Of isovp_digit_carries.
    parameter int                          Passes          = 1,
    parameter logic [16*Passes*Digits-1:0] QuotientBits    = {Passes * Digits{16'd1}},
    parameter int                          LongestQuotient = 8,
    parameter logic [ LongestQuotient+2:0] RadixReciprocal = 1,
    parameter logic [ LongestQuotient+2:0] TopReciprocal   = 1,
    parameter int                          EstimateLevels  = 0,
    parameter int                          EstimateStages  = 1,
    parameter int                          RemainderLevels = 0,
    parameter int                          RemainderStages = 1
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

  localparam int W = DigitBits;
  localparam int Interval = (Digits + Rows - 1) / Rows;
  localparam int Convolved = 1 + Paired + ProductStages + TreeStages + (Interval > 1 ? Interval : 0);
  localparam int Latency = Convolved + EstimateStages + RemainderStages + 2 * Passes + 1;

  isovp_booking #(.Interval(Interval)) u_booking (.*);

  // Bit s is set s cycles after a start.
  logic [Latency:1] started_q, leaving_q;
  logic [Latency:0] started;
  logic clk, unused_enable, enters, leaves;

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(rst_i || started != 0),
      .clk_o   (clk),
      .enable_o(unused_enable)
  );

  assign started = {started_q, start_i};
  assign enters  = b_i[PlaceBits-1];
  assign leaves  = b_i[Width-1];
  assign done_o  = started[Latency];

  always_ff @(posedge clk) begin
    started_q <= rst_i ? '0 : started[Latency-1:0];
    leaving_q <= {leaving_q[Latency-1:1], start_i && leaves};
  end

  logic [Digits*W-1:0] a_digits, a, b, digits;
  logic [Width-1:0] element;

  for (genvar k = 0; k < Digits; k++) begin : g_digit
    localparam int Used = k == Digits - 1 ? TopBits : W;
    localparam int Place = k == Digits - 1 ? Width - k * PlaceBits : PlaceBits;
    assign a_digits[k*W+:W] = W'(a_i[k*PlaceBits+:Used]);
    assign b[k*W+:W] = W'(b_i[k*PlaceBits+:Used]);
    assign element[k*PlaceBits+:Place] = Place'(digits[k*W+:Used]);
  end

  assign a = enters ? (Digits * W)'(a_i[Bits-1:0]) : a_digits;

  logic [Digits*ColumnBits-1:0] columns;

  if (Paired != 0) begin : g_paired
    isovp_paired_convolution #(
        .Digits       (Digits),
        .DigitBits    (DigitBits),
        .FactorBits   (FactorBits),
        .ColumnBits   (ColumnBits),
        .Wrap         (Wrap),
        .EnterTable   (EnterTable),
        .LeaveTable   (LeaveTable),
        .ProductLevels(ProductLevels),
        .ProductStages(ProductStages),
        .TreeStages   (TreeStages)
    ) u_convolution (
        .clk_i    (clk),
        .valid_i  (started[Convolved:0]),
        .enter_i  (enters),
        .leave_i  (leaves),
        .a_i      (a),
        .b_i      (b),
        .columns_o(columns)
    );
  end else begin : g_rows
    isovp_convolution #(
        .Digits       (Digits),
        .DigitBits    (DigitBits),
        .FactorBits   (FactorBits),
        .ColumnBits   (ColumnBits),
        .Rows         (Rows),
        .Wrap         (Wrap),
        .EnterTable   (EnterTable),
        .LeaveTable   (LeaveTable),
        .ProductLevels(ProductLevels),
        .ProductStages(ProductStages),
        .TreeStages   (TreeStages)
    ) u_convolution (
        .clk_i    (clk),
        .rst_i,
        .valid_i  (started[Convolved:0]),
        .enter_i  (enters),
        .leave_i  (leaves),
        .a_i      (a),
        .b_i      (b),
        .columns_o(columns)
    );
  end

  isovp_digit_carries #(
      .Digits         (Digits),
      .DigitBits      (DigitBits),
      .Radix          (Radix),
      .Top            (Top),
      .ColumnBits     (ColumnBits),
      .Passes         (Passes),
      .QuotientBits   (QuotientBits),
      .LongestQuotient(LongestQuotient),
      .RadixReciprocal(RadixReciprocal),
      .TopReciprocal  (TopReciprocal),
      .EstimateLevels (EstimateLevels),
      .EstimateStages (EstimateStages),
      .RemainderLevels(RemainderLevels),
      .RemainderStages(RemainderStages)
  ) u_carries (
      .clk_i    (clk),
      .valid_i  (started[Latency:Convolved]),
      .columns_i(columns),
      .digits_o (digits)
  );

  // A plain residue needs no division, and waits beside them. No other comes within the interval, so
  // each register can keep it for that long.
  localparam int Waits = (Latency - Convolved - 1) / Interval;

  logic [Bits-1:0] joined, plain;
  logic [Waits:0] moves;

  for (genvar i = 0; i <= Waits; i++) begin : g_wait
    assign moves[i] = i < Waits && leaving_q[Convolved+(i<Waits?i+1 : 0)*Interval];
  end

  isovp_column_join #(
      .Columns   (Digits),
      .ColumnBits(ColumnBits),
      .Spacing   (W),
      .Width     (Bits)
  ) u_join (
      .clk_i    (clk),
      .enable_i (leaving_q[Convolved]),
      .columns_i(columns),
      .sum_o    (joined)
  );

  isovp_stages #(
      .Width (Bits),
      .Stages(Waits)
  ) u_wait (
      .clk_i  (clk),
      .valid_i(moves),
      .data_i (joined),
      .data_o (plain)
  );

  assign y_o = leaving_q[Latency] ? Width'(plain) : element;

  // A digit does not fill its place.
  logic unused_bits;
  assign unused_bits = ^{a_i, b_i, digits};

endmodule
