// The integer multiplier of `ffm2`: Parts x Parts sub-multipliers, whose products the last two stages
// add up. It takes an issue in every cycle.
module isovp_piece_multiplier #(
    parameter int Width  = 32,  // a multiple of Parts
    parameter int Parts  = 4,
    parameter int Stages = 9
) (
    input  logic               clk_i,
    input  logic [   Stages:0] valid_i,
    input  logic [  Width-1:0] a_i,
    input  logic [  Width-1:0] b_i,
    output logic [2*Width-1:0] y_o
);

  localparam int PartBits = Width / Parts;
  localparam int SumStages = Parts == 1 ? 0 : Stages > 2 ? 2 : 1;

  logic [Parts*Parts*2*PartBits-1:0] products;

  for (genvar i = 0; i < Parts * Parts; i++) begin : g_part
    isovp_product #(
        .ABits (PartBits),
        .BBits (PartBits),
        .Width (2 * PartBits),
        .Stages(Stages - SumStages)
    ) u_product (
        .clk_i,
        .valid_i(valid_i[Stages-SumStages:0]),
        .a_i    (a_i[i/Parts*PartBits+:PartBits]),
        .b_i    (b_i[i%Parts*PartBits+:PartBits]),
        .y_o    (products[i*2*PartBits+:2*PartBits])
    );
  end

  if (Parts == 1) begin : g_one_part
    assign y_o = products;
  end else begin : g_sum
    isovp_part_sum #(
        .PartBits(PartBits),
        .AParts  (Parts),
        .BParts  (Parts),
        .Width   (2 * Width),
        .Stages  (SumStages)
    ) u_sum (
        .clk_i,
        .valid_i   (valid_i[Stages-:SumStages+1]),
        .products_i(products),
        .sum_o     (y_o)
    );
  end

endmodule
