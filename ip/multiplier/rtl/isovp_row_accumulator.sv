// The sum of one row of `montgomery`. It moves down by a word for each word of b, so its adders are
// only at its top. Each word has an adder of its own, whose carry waits for the next addition.
//
// The sum is complete after three more steps: an addition of 0, a look ahead, and an addition of 0.
module isovp_row_accumulator #(
    parameter int WordBits = 32,
    parameter int Words    = 3,   // of a term
    parameter int Width    = 96
) (
    input  logic                      clk_i,
    input  logic                      clear_i,
    input  logic                      add_i,
    input  logic                      shift_i,       // before it adds
    input  logic                      look_ahead_i,
    input  logic [Words*WordBits-1:0] term_i,
    output logic [         Width-1:0] sum_o
);

  localparam int Lowest = Width - Words * WordBits;

  logic [Words-1:0] carries_q;  // out of each word

  function automatic logic [Words+Width-1:0] added(input logic [Width-1:0] sum, input logic [Words-1:0] carries,
                                                   input logic [Words*WordBits-1:0] term);
    logic [WordBits:0] word;
    added = {carries, sum};
    for (int i = 0; i < Words; i++) begin
      word = {1'b0, sum[Lowest+i*WordBits+:WordBits]} + {1'b0, term[i*WordBits+:WordBits]} +
          (WordBits + 1)'(carries[i]);
      added[Lowest+i*WordBits+:WordBits] = word[WordBits-1:0];
      added[Width+i] = word[WordBits];
    end
  endfunction

  // After an addition of 0, a word that gives a carry is 0, and so passes no other on.
  function automatic logic [Words-1:0] all_carries(input logic [Words*WordBits-1:0] sum,
                                                   input logic [Words-1:0] generates);
    logic [Words-1:0] propagates;
    for (int i = 0; i < Words; i++) propagates[i] = &sum[i*WordBits+:WordBits];
    all_carries = (((generates | propagates) + generates) ^ propagates) >> 1;
  endfunction

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {carries_q, sum_o} <= '0;
    end else if (add_i) begin
      {carries_q, sum_o} <= added(shift_i ? sum_o >> WordBits : sum_o, shift_i ? carries_q : carries_q << 1, term_i);
    end else if (look_ahead_i) begin
      carries_q <= all_carries(sum_o[Width-1:Lowest], carries_q);
    end
  end

endmodule
