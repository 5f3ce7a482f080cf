// Looks at an operand 64 bits at a time: for the window, for `bit`, and to compare it with p.
module isovp_word_reader (
    input logic clk_i,

    input  logic [isovp_cfg::ElementBits-1:0] element_i,
    input  logic [                       5:0] index_i,
    output logic [                      63:0] word_o,

    // It keeps the word, and has one of its bits in the next cycle. If it is given the words from the
    // lowest up, it tells two cycles after the last whether they are below p.
    input  logic       keep_i,
    input  logic [5:0] position_i,
    output logic       bit_o,
    output logic       below_prime_o
);

  localparam int Words = isovp_cfg::ElementBits / 64;
  localparam int IndexBits = Words > 1 ? $clog2(Words) : 1;

  logic [63:0] word_q, prime_word;
  logic [5:0] index_q;
  logic kept_q, word_clk, word_enable;

  isovp_multiplexer #(
      .Inputs(Words),
      .Width (64)
  ) u_word (
      .number_i(index_i[IndexBits-1:0]),
      .data_i  (element_i),
      .data_o  (word_o)
  );

  always_comb begin
    prime_word = '0;
    for (int i = 0; i < Words; i++) if (index_q == 6'(i)) prime_word = isovp_cfg::Prime[64*i+:64];
  end

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(keep_i),
      .clk_o   (word_clk),
      .enable_o(word_enable)
  );

  always_ff @(posedge word_clk) if (word_enable) {index_q, word_q} <= {index_i, word_o};

  assign bit_o = word_q[position_i];

  // The last bit decides between equal words, by the lower ones.
  always_ff @(posedge clk_i) begin
    kept_q <= keep_i;
    if (kept_q) below_prime_o <= {word_q, 1'b0} < {prime_word, below_prime_o && index_q != 0};
  end

endmodule
