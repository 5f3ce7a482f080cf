// The columns of isovp_convolution, all at once, with Karatsuba's method across the digits:
// a_i * b_j + a_j * b_i = (a_i + a_j) * (b_i + b_j) - a_i * b_i - a_j * b_j.
//
// In a conversion, b is 0, and the multiplier of i <= j has a_j times entry i of row j of a table.
module isovp_paired_convolution #(
    parameter int Digits     = 2,
    parameter int DigitBits  = 4,
    parameter int FactorBits = 5,   // of a sum of two digits, and of a table's entry
    parameter int ColumnBits = 10,

    parameter logic [DigitBits-1:0] Wrap = 2,

    // Row j has the entries from 0 to j.
    parameter logic [Digits*(Digits+1)/2*FactorBits-1:0] EnterTable = 0,
    parameter logic [Digits*(Digits+1)/2*FactorBits-1:0] LeaveTable = 0,

    parameter int ProductLevels = 0,
    parameter int ProductStages = 1,
    parameter int TreeStages    = 1,

    localparam int Stages = 2 + ProductStages + TreeStages
) (
    input  logic                         clk_i,
    input  logic [             Stages:0] valid_i,
    input  logic                         enter_i,
    input  logic                         leave_i,
    input  logic [ Digits*DigitBits-1:0] a_i,
    input  logic [ Digits*DigitBits-1:0] b_i,
    output logic [Digits*ColumnBits-1:0] columns_o
);

  localparam int W = DigitBits;
  localparam int F = FactorBits;
  localparam int ProductBits = W + 1 + F < ColumnBits ? W + 1 + F : ColumnBits;
  localparam int Multiplied = 1 + ProductStages;

  logic enter_q, leave_q, converts;

  always_ff @(posedge clk_i) if (valid_i[0]) {enter_q, leave_q} <= {enter_i, leave_i};

  isovp_stages #(
      .Stages(ProductStages)
  ) u_converts (
      .clk_i,
      .valid_i(valid_i[Multiplied:1]),
      .data_i (enter_q || leave_q),
      .data_o (converts)
  );

  for (genvar j = 0; j < Digits; j++) begin : g_upper
    for (genvar i = 0; i <= j; i++) begin : g_lower
      localparam int Entry = j * (j + 1) / 2 + i;
      logic [W:0] a_q, b_q;
      logic [ProductBits-1:0] product;

      always_ff @(posedge clk_i) begin
        if (valid_i[0]) begin
          a_q <= {1'b0, a_i[j*W+:W]} + (i == j || enter_i || leave_i ? '0 : {1'b0, a_i[i*W+:W]});
          b_q <= {1'b0, b_i[j*W+:W]} + (i == j ? '0 : {1'b0, b_i[i*W+:W]});
        end
      end

      isovp_karatsuba #(
          .ABits (W + 1),
          .BBits (F),
          .Width (ProductBits),
          .Levels(ProductLevels),
          .Stages(ProductStages)
      ) u_product (
          .clk_i,
          .valid_i(valid_i[Multiplied:1]),
          .a_i(a_q),
          .b_i(F'(b_q) | (enter_q ? EnterTable[Entry*F+:F] : '0) | (leave_q ? LeaveTable[Entry*F+:F] : '0)),
          .y_o(product)
      );
    end
  end

  function automatic logic [ColumnBits-1:0] wrapped(input logic [ColumnBits-1:0] term);
    wrapped = '0;
    for (int i = 0; i < W; i++) if (Wrap[i]) wrapped += term << i;
  endfunction

  for (genvar k = 0; k < Digits; k++) begin : g_column
    logic [Digits*ColumnBits-1:0] terms;

    for (genvar j = 0; j < Digits; j++) begin : g_term
      localparam int I = (Digits + k - j) % Digits;
      logic [ProductBits-1:0] of_product, of_conversion;
      logic [ColumnBits-1:0] term_q;

      if (I < j) begin : g_pair
        assign of_product = g_upper[j].g_lower[I].product - g_upper[I].g_lower[I].product -
            g_upper[j].g_lower[j].product;
      end else if (I == j) begin : g_square
        assign of_product = g_upper[j].g_lower[j].product;
      end else begin : g_in_other_term
        assign of_product = '0;
      end

      if (k <= j) begin : g_entry
        assign of_conversion = g_upper[j].g_lower[k].product;
      end else begin : g_no_entry
        assign of_conversion = '0;
      end

      always_ff @(posedge clk_i) begin
        if (valid_i[Multiplied]) begin
          term_q <= converts ? ColumnBits'(of_conversion) :
              j > k ? wrapped(ColumnBits'(of_product)) : ColumnBits'(of_product);
        end
      end

      assign terms[j*ColumnBits+:ColumnBits] = term_q;
    end

    isovp_sum_tree #(
        .Terms   (Digits),
        .TermBits(ColumnBits),
        .SumBits (ColumnBits),
        .Stages  (TreeStages)
    ) u_tree (
        .clk_i,
        .valid_i(valid_i[Stages-:TreeStages+1]),
        .terms_i(terms),
        .sum_o  (columns_o[k*ColumnBits+:ColumnBits])
    );
  end

endmodule
