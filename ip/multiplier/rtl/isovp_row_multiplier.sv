// The integer multiplier of `montgomery`. A row has a word multiplier for each word of a, and takes
// a word of b every two cycles: in one it adds the products of a's even words, which do not overlap,
// and in the other those of the odd words. The rows share the words of b among them.
//
// The product is there 2 * WordsPerRow + Stages + 5 cycles after the start, and stays until the next.
module isovp_row_multiplier #(
    parameter int Width    = 64,
    parameter int WordBits = 32,
    parameter int Rows     = 2,
    parameter int Stages   = 1
) (
    input  logic               clk_i,
    input  logic               rst_i,
    input  logic               start_i,
    input  logic [  Width-1:0] a_i,
    input  logic [  Width-1:0] b_i,
    output logic [2*Width-1:0] y_o
);

  localparam int Words = (Width + WordBits - 1) / WordBits;
  localparam int WordsPerRow = (Words + Rows - 1) / Rows;
  localparam int ShareBits = WordsPerRow * WordBits;  // of b, for one row
  localparam int PaddedBits = Words * WordBits;
  localparam int SumBits = PaddedBits + WordBits;  // of a times one word
  localparam int RowBits = PaddedBits + ShareBits;
  localparam int LastAddition = 2 * WordsPerRow + Stages;
  localparam int TimerBits = $clog2(LastAddition + 5);

  logic [     TimerBits-1:0] timer_q;  // the cycles since the start; 0 when idle
  logic [    PaddedBits-1:0] a_q;
  logic [Rows*ShareBits-1:0] b;
  logic [  Rows*2*Width-1:0] row_sums;

  // Bit s is set when a word of b has passed s stages of the word multipliers.
  logic [Stages:0] valid_q;
  logic takes_word, adds_even, adds_odd_q, adds, looks_ahead, sums_rows;

  assign b = (Rows * ShareBits)'(b_i);
  assign takes_word = valid_q[0];
  assign adds_even = valid_q[Stages];
  assign adds = adds_even || adds_odd_q ||
      timer_q == TimerBits'(LastAddition + 1) || timer_q == TimerBits'(LastAddition + 3);
  assign looks_ahead = timer_q == TimerBits'(LastAddition + 2);
  assign sums_rows = timer_q == TimerBits'(LastAddition + 4);

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {timer_q, valid_q, adds_odd_q} <= '0;
    end else begin
      if (start_i) timer_q <= 1;
      else timer_q <= timer_q != 0 && !sums_rows ? timer_q + 1'b1 : '0;
      valid_q <= {
        valid_q[Stages-1:0],
        start_i || (timer_q != 0 && !timer_q[0] && timer_q < TimerBits'(2 * WordsPerRow))
      };
      adds_odd_q <= adds_even;
    end
    if (start_i) a_q <= PaddedBits'(a_i);
  end

  for (genvar row = 0; row < Rows; row++) begin : g_row
    logic [ShareBits-1:0] b_q;
    logic [SumBits-1:0] even, odd;

    always_ff @(posedge clk_i) begin
      if (start_i) b_q <= b[row*ShareBits+:ShareBits];
      else if (takes_word) b_q <= b_q >> WordBits;
    end

    for (genvar i = 0; i < Words; i++) begin : g_word
      logic [2*WordBits-1:0] product;

      isovp_product #(
          .ABits (WordBits),
          .BBits (WordBits),
          .Width (2 * WordBits),
          .Stages(Stages)
      ) u_product (
          .clk_i,
          .valid_i(valid_q),
          .a_i    (a_q[i*WordBits+:WordBits]),
          .b_i    (b_q[WordBits-1:0]),
          .y_o    (product)
      );

      if (i % 2 == 0) begin : g_even
        assign even[i*WordBits+:2*WordBits] = product;
      end else begin : g_odd
        assign odd[i*WordBits+:2*WordBits] = product;
      end
    end

    assign odd[0+:WordBits] = '0;
    if (Words % 2 == 0) begin : g_even_is_shorter
      assign even[PaddedBits+:WordBits] = '0;
    end else begin : g_odd_is_shorter
      assign odd[PaddedBits+:WordBits] = '0;
    end

    logic [RowBits-1:0] sum;

    isovp_row_accumulator #(
        .WordBits(WordBits),
        .Words   (Words + 1),
        .Width   (RowBits)
    ) u_accumulator (
        .clk_i,
        .clear_i     (start_i),
        .add_i       (adds),
        .shift_i     (adds_even),
        .look_ahead_i(looks_ahead),
        .term_i      ((adds_even ? even : '0) | (adds_odd_q ? odd : '0)),
        .sum_o       (sum)
    );

    assign row_sums[row*2*Width+:2*Width] = (2 * Width)'(sum) << row * ShareBits;

    // The words may be longer than the operands together.
    logic unused_bits;
    assign unused_bits = ^sum;
  end

  if (Rows == 1) begin : g_one_row
    always_ff @(posedge clk_i) if (sums_rows) y_o <= row_sums;
  end else begin : g_sum_of_rows
    isovp_wide_sum #(
        .Width(2 * Width),
        .Terms(Rows)
    ) u_sum (
        .clk_i,
        .clear_i (1'b0),
        .enable_i(sums_rows),
        .terms_i (row_sums),
        .carry_i (1'b0),
        .sum_o   (y_o)
    );
  end

endmodule
