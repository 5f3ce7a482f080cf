// Adds the products of two numbers' parts up to the numbers' product, modulo 2^Width. Products of
// equal weight form a column. The last stage joins the columns, and the others sum each of them.
module isovp_part_sum #(
    parameter int PartBits = 17,
    parameter int AParts   = 2,
    parameter int BParts   = 2,
    parameter int Width    = 68,
    parameter int Stages   = 1    // at least 1
) (
    input  logic                                clk_i,
    input  logic [                    Stages:0] valid_i,
    input  logic [AParts*BParts*2*PartBits-1:0] products_i,  // a_i * b_j is number i * BParts + j
    output logic [                   Width-1:0] sum_o
);

  localparam int TermBits = 2 * PartBits;
  localparam int ColumnBits = TermBits + $clog2(AParts < BParts ? AParts : BParts);
  localparam int Columns = AParts + BParts - 1;

  logic [Columns*ColumnBits-1:0] columns;

  for (genvar k = 0; k < Columns; k++) begin : g_column
    localparam int First = k < BParts ? 0 : k - BParts + 1;
    localparam int Terms = (k < AParts ? k + 1 : AParts) - First;

    logic [Terms*TermBits-1:0] terms;
    for (genvar i = First; i < First + Terms; i++) begin : g_term
      assign terms[(i-First)*TermBits+:TermBits] = products_i[(i*BParts+k-i)*TermBits+:TermBits];
    end

    isovp_sum_tree #(
        .Terms   (Terms),
        .TermBits(TermBits),
        .SumBits (ColumnBits),
        .Stages  (Stages - 1)
    ) u_tree (
        .clk_i,
        .valid_i(valid_i[Stages-1:0]),
        .terms_i(terms),
        .sum_o  (columns[k*ColumnBits+:ColumnBits])
    );
  end

  isovp_column_join #(
      .Columns   (Columns),
      .ColumnBits(ColumnBits),
      .Spacing   (PartBits),
      .Width     (Width)
  ) u_join (
      .clk_i,
      .enable_i (valid_i[Stages-1]),
      .columns_i(columns),
      .sum_o
  );

  logic unused_valid;
  assign unused_valid = valid_i[Stages];

endmodule
