// A register that takes the sum of overlapping columns, of which number k has the weight
// 2^(k * Spacing). Columns that do not overlap share a term.
module isovp_column_join #(
    parameter int Columns    = 3,
    parameter int ColumnBits = 35,  // more than Spacing
    parameter int Spacing    = 17,
    parameter int Width      = 68
) (
    input  logic                          clk_i,
    input  logic                          enable_i,
    input  logic [Columns*ColumnBits-1:0] columns_i,
    output logic [             Width-1:0] sum_o
);

  localparam int Terms = (ColumnBits + Spacing - 1) / Spacing;

  // Term t has digit t of every column.
  logic [Terms*Width-1:0] terms;

  for (genvar t = 0; t < Terms; t++) begin : g_term
    logic [Columns*Spacing-1:0] digits;
    for (genvar k = 0; k < Columns; k++) begin : g_column
      assign digits[k*Spacing+:Spacing] = Spacing'(columns_i[k*ColumnBits+:ColumnBits] >> t * Spacing);
    end
    assign terms[t*Width+:Width] = Width'(digits) << t * Spacing;

    logic unused_bits;
    assign unused_bits = ^digits;
  end

  isovp_wide_sum #(
      .Width(Width),
      .Terms(Terms)
  ) u_sum (
      .clk_i,
      .clear_i(1'b0),
      .enable_i,
      .terms_i(terms),
      .carry_i(1'b0),
      .sum_o
  );

endmodule
