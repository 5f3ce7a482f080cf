// A pipelined integer multiplier with levels of Karatsuba's method: y = a * b modulo 2^Width. A level
// makes three products of one: those of the low halves, of the high halves, and of the halves' sums.
//
// Each level has a row of adders before its products and one after them, and the innermost products
// are a row too. The stages are spread evenly over the rows; any more go to the innermost products.
module isovp_karatsuba #(
    parameter int ABits  = 64,
    parameter int BBits  = 64,
    parameter int Width  = 128,
    parameter int Levels = 0,
    parameter int Stages = 1,
    parameter int Level  = 0    // of this instance, from the outside; `valid_i` is that of the whole
) (
    input  logic             clk_i,
    input  logic [ Stages:0] valid_i,
    input  logic [ABits-1:0] a_i,
    input  logic [BBits-1:0] b_i,
    output logic [Width-1:0] y_o
);

  localparam int Rows = 2 * Levels + 1;
  localparam int Spread = Stages < Rows ? Stages : Rows;
  localparam int Further = Stages - Spread;

  // The stages before and after this level's first row, and below those of its second.
  localparam int First = Level * Spread / Rows;
  localparam int Second = (Level + 1) * Spread / Rows + (Level == Levels ? Further : 0);

  if (Level == Levels) begin : g_innermost
    isovp_product #(
        .ABits (ABits),
        .BBits (BBits),
        .Width (Width),
        .Stages(Second - First)
    ) u_product (
        .clk_i,
        .valid_i(valid_i[Second:First]),
        .a_i,
        .b_i,
        .y_o
    );

    logic unused_valid;
    assign unused_valid = ^valid_i;
  end else begin : g_halves
    localparam int Longer = ABits > BBits ? ABits : BBits;
    localparam int Half = (Longer + 1) / 2;
    localparam int Upper = Longer > 1 ? Longer - Half : 1;
    localparam int Third = (Rows - 1 - Level) * Spread / Rows + Further;
    localparam int Fourth = (Rows - Level) * Spread / Rows + Further;

    logic [Half+Upper-1:0] a, b;
    assign a = (Half + Upper)'(a_i);
    assign b = (Half + Upper)'(b_i);

    for (genvar i = 0; i < 3; i++) begin : g_product
      localparam int Bits = i == 0 ? Half : i == 1 ? Upper : Half + 1;
      logic [2*Bits-1:0] factors, held, product;

      if (i < 2) begin : g_half
        assign factors = {a[i*Half+:Bits], b[i*Half+:Bits]};
      end else begin : g_sum
        assign factors = {Bits'(a[0+:Half]) + Bits'(a[Half+:Upper]), Bits'(b[0+:Half]) + Bits'(b[Half+:Upper])};
      end

      isovp_stages #(
          .Width (2 * Bits),
          .Stages(Second - First)
      ) u_factors (
          .clk_i,
          .valid_i(valid_i[Second:First]),
          .data_i (factors),
          .data_o (held)
      );

      isovp_karatsuba #(
          .ABits (Bits),
          .BBits (Bits),
          .Width (2 * Bits),
          .Levels(Levels),
          .Stages(Stages),
          .Level (Level + 1)
      ) u_product (
          .clk_i,
          .valid_i,
          .a_i(held[Bits+:Bits]),
          .b_i(held[0+:Bits]),
          .y_o(product)
      );
    end

    logic [2*Half+1:0] middle;
    logic [Half+2*Upper-1:0] top;
    logic [2*(Half+Upper)-1:0] y;

    assign middle = g_product[2].product - $bits(middle)'(g_product[0].product) -
        $bits(middle)'(g_product[1].product);
    assign top = {g_product[1].product, g_product[0].product[Half+:Half]} + $bits(top)'(middle);
    assign y = {top, g_product[0].product[0+:Half]};

    isovp_stages #(
        .Width (Width),
        .Stages(Fourth - Third)
    ) u_result (
        .clk_i,
        .valid_i(valid_i[Fourth:Third]),
        .data_i (Width'(y)),
        .data_o (y_o)
    );

    logic unused_bits;
    assign unused_bits = ^{middle, y};
  end

endmodule
