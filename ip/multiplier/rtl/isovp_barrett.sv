// The multiplier `barrett`: y = a * b mod p, for a prime of n bits. One pipelined multiplier computes
// three integer products, piece by piece:
//   0. c = a * b
//   1. q = (c >> n - 2) * Reciprocal >> n + 3, which is c / p or one less
//   2. the low half of q * p
// Then c - q * p is below 2p. It takes one product at a time.
module isovp_barrett #(
    parameter int               Width      = 64,
    parameter int               Bits       = 61,  // n
    parameter int               Pieces     = 2,
    parameter int               PieceBits  = 32,  // the pieces have at least n + 2 bits together
    parameter int               Stages     = 9,
    parameter logic [Width-1:0] Prime      = 3,
    parameter logic [ Bits+1:0] Reciprocal = 1    // 2^(2n + 1) / p, rounded down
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

  localparam int OperandBits = Pieces * PieceBits;
  localparam int IndexBits = Pieces > 1 ? $clog2(Pieces) : 1;
  localparam int SumBits = 2 * PieceBits + $clog2(Pieces);
  localparam int Issues = 2 * Pieces * Pieces + Pieces * (Pieces + 1) / 2;
  localparam logic [IndexBits-1:0] TopPiece = IndexBits'(Pieces - 1);

  isovp_booking #(.Interval(Issues + 3 * (Stages + 1) + 2)) u_booking (.*);

  logic clk, busy_q, unused_enable;

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(rst_i || start_i || busy_q),
      .clk_o   (clk),
      .enable_o(unused_enable)
  );

  // The pairs of pieces issue in the order of their weights, row + column.
  logic [1:0] product_q;
  logic [IndexBits-1:0] row_q, column_q;
  logic opens_weight, last_issue, shifts, last_term;
  logic whole_q, begins, subtracts, corrects_q;
  logic [Stages:0] valid_q;

  assign opens_weight = row_q == 0 || column_q == TopPiece;
  assign last_issue = row_q == TopPiece && (column_q == TopPiece || product_q == 2);
  assign subtracts = whole_q && product_q == 2;
  assign begins = start_i || (whole_q && !subtracts);

  always_ff @(posedge clk) begin
    if (rst_i) begin
      {busy_q, whole_q, corrects_q, done_o} <= '0;
      valid_q <= '0;
    end else begin
      busy_q <= start_i || (busy_q && !done_o);
      valid_q <= {valid_q[Stages-1:0], begins || (valid_q[0] && !last_issue)};
      whole_q <= valid_q[Stages] && last_term;
      corrects_q <= subtracts;
      done_o <= corrects_q;
    end

    if (begins) begin
      product_q <= start_i ? '0 : product_q + 1'b1;
      {row_q, column_q} <= '0;
    end else if (valid_q[0] && !last_issue) begin
      if (row_q == TopPiece) {row_q, column_q} <= {column_q + 1'b1, TopPiece};
      else if (column_q == 0) {row_q, column_q} <= {IndexBits'(0), row_q + 1'b1};
      else {row_q, column_q} <= {row_q + 1'b1, column_q - 1'b1};
    end
  end

  // The first operand is a, the top of c, and q in turn. The low bits of c take the place of b.
  logic [Bits+1:0] first_q;
  logic [Bits:0] second_q;
  logic [2*OperandBits-1:0] whole;

  always_ff @(posedge clk) begin
    if (start_i) begin
      first_q  <= (Bits + 2)'(a_i[Bits-1:0]);
      second_q <= (Bits + 1)'(b_i[Bits-1:0]);
    end else if (whole_q && product_q == 0) begin
      first_q  <= whole[Bits-2+:Bits+2];
      second_q <= whole[Bits:0];
    end else if (whole_q && product_q == 1) begin
      first_q <= (Bits + 2)'(whole[Bits+3+:Bits]);
    end
  end

  function automatic logic [PieceBits-1:0] piece(input logic [OperandBits-1:0] operand,
                                                 input logic [IndexBits-1:0] index);
    piece = operand[PieceBits-1:0];
    for (int i = 1; i < Pieces; i++) if (index == IndexBits'(i)) piece = operand[i*PieceBits+:PieceBits];
  endfunction

  logic [OperandBits-1:0] second;
  logic [2*PieceBits-1:0] term;

  assign second = product_q == 0 ? OperandBits'(second_q) :
      product_q == 1 ? OperandBits'(Reciprocal) : OperandBits'(Prime[Bits-1:0]);

  isovp_product #(
      .ABits (PieceBits),
      .BBits (PieceBits),
      .Width (2 * PieceBits),
      .Stages(Stages)
  ) u_integer (
      .clk_i  (clk),
      .valid_i(valid_q),
      .a_i    (piece(OperandBits'(first_q), row_q)),
      .b_i    (piece(second, column_q)),
      .y_o    (term)
  );

  isovp_stages #(
      .Width (2),
      .Stages(Stages)
  ) u_label (
      .clk_i  (clk),
      .valid_i(valid_q),
      .data_i ({opens_weight, last_issue}),
      .data_o ({shifts, last_term})
  );

  // At each new weight, the accumulator's lowest piece is final, and moves on into a shift register.
  logic [SumBits-1:0] sum;
  logic [2*OperandBits-PieceBits-1:0] low_q;
  logic [2*OperandBits+PieceBits-1:0] pieces;

  isovp_wide_sum #(
      .Width(SumBits)
  ) u_accumulator (
      .clk_i   (clk),
      .clear_i (begins),
      .enable_i(valid_q[Stages]),
      .terms_i ({SumBits'(term), shifts ? sum >> PieceBits : sum}),
      .carry_i (1'b0),
      .sum_o   (sum)
  );

  assign pieces = {sum[2*PieceBits-1:0], low_q};
  assign whole  = pieces[PieceBits+:2*OperandBits];

  always_ff @(posedge clk) if (valid_q[Stages] && shifts) low_q <= $bits(low_q)'(whole);

  logic [Bits:0] remainder, corrected;

  isovp_wide_sum #(
      .Width(Bits + 1)
  ) u_remainder (
      .clk_i   (clk),
      .clear_i (1'b0),
      .enable_i(subtracts),
      .terms_i ({~pieces[OperandBits+:Bits+1], second_q}),
      .carry_i (1'b1),
      .sum_o   (remainder)
  );

  isovp_wide_sum #(
      .Width(Bits + 1)
  ) u_correction (
      .clk_i   (clk),
      .clear_i (1'b0),
      .enable_i(corrects_q),
      .terms_i ({-{1'b0, Prime[Bits-1:0]}, remainder}),
      .carry_i (1'b0),
      .sum_o   (corrected)
  );

  assign y_o = Width'({corrected[Bits] ? remainder[Bits-1:0] : corrected[Bits-1:0]});

  // An element may be wider than p, and the pieces than the operands.
  logic unused_bits;
  assign unused_bits = ^{a_i, b_i, whole, pieces};

endmodule
