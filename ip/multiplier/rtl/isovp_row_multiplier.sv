// The integer multiplier of `montgomery`. A row has a word multiplier for each word of a, and takes
// a word of b every two cycles: in one it adds the products of a's even words, which do not overlap,
// and in the other those of the odd words. The rows share the words of b among them.
//
// The product is there 2 * WordsPerRow + Stages + 2 cycles after the start, and stays until the next.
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
  localparam int Summed = 2 * WordsPerRow + Stages + 1;
  localparam int TimerBits = $clog2(Summed + 1);

  logic [     TimerBits-1:0] timer_q;  // the cycles since the start; 0 when idle
  logic [    PaddedBits-1:0] a_q;
  logic [Rows*ShareBits-1:0] b;
  logic [  Rows*RowBits-1:0] row_sums;
  logic takes_word, summed;

  assign b = (Rows * ShareBits)'(b_i);
  assign takes_word = timer_q[0] && timer_q < TimerBits'(2 * WordsPerRow);
  assign summed = timer_q == TimerBits'(Summed);

  always_ff @(posedge clk_i) begin
    if (rst_i) timer_q <= '0;
    else if (start_i) timer_q <= 1;
    else timer_q <= timer_q != 0 && !summed ? timer_q + 1'b1 : '0;
    if (start_i) a_q <= PaddedBits'(a_i);
  end

  for (genvar row = 0; row < Rows; row++) begin : g_row
    logic [ShareBits-1:0] b_q;
    logic [SumBits-1:0] even_q, odd_q, even, odd;
    logic multiplied_q, adds_even, adds_odd_q;

    always_ff @(posedge clk_i) begin
      multiplied_q <= takes_word && !rst_i;
      if (start_i) begin
        b_q <= b[row*ShareBits+:ShareBits];
        even_q <= '0;
        odd_q <= '0;
      end else if (takes_word) begin
        b_q <= b_q >> WordBits;
        for (int i = 0; i < Words; i += 2) begin
          even_q[i*WordBits+:2*WordBits] <= a_q[i*WordBits+:WordBits] * b_q[WordBits-1:0];
        end
        for (int i = 1; i < Words; i += 2) begin
          odd_q[i*WordBits+:2*WordBits] <= a_q[i*WordBits+:WordBits] * b_q[WordBits-1:0];
        end
      end
    end

    isovp_delay #(
        .Width (2 * SumBits),
        .Cycles(Stages - 1)
    ) u_stages (
        .clk_i,
        .rst_i,
        .valid_i(multiplied_q),
        .data_i ({even_q, odd_q}),
        .valid_o(adds_even),
        .data_o ({even, odd})
    );

    // The sum moves down by a word for each word of b, so the adder is only at its top.
    logic [RowBits-1:0] sum_q, moved;

    always_comb begin
      moved = sum_q;
      if (adds_even) moved = sum_q >> WordBits;
      if (adds_even || adds_odd_q) moved[RowBits-1-:SumBits] += adds_even ? even : odd;
    end

    always_ff @(posedge clk_i) begin
      adds_odd_q <= adds_even && !rst_i;
      if (start_i) sum_q <= '0;
      else if (adds_even || adds_odd_q) sum_q <= moved;
    end

    assign row_sums[row*RowBits+:RowBits] = sum_q;
  end

  function automatic logic [2*Width-1:0] total(input logic [Rows*RowBits-1:0] sums);
    total = '0;
    for (int row = 0; row < Rows; row++) begin
      total += (2 * Width)'(sums[row*RowBits+:RowBits]) << row * ShareBits;
    end
  endfunction

  always_ff @(posedge clk_i) if (summed) y_o <= total(row_sums);

endmodule
