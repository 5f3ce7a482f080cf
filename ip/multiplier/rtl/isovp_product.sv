// A pipelined integer multiplier: y = a * b modulo 2^Width.
//
// With one stage or none it is a plain product. With more, the first multiplies parts of the operands,
// and the others add those up. When each level of adders has a stage, one more holds the operands, and
// any further ones only delay the result.
module isovp_product #(
    parameter int ABits  = 32,
    parameter int BBits  = 32,
    parameter int Width  = 64,
    parameter int Stages = 1
) (
    input  logic             clk_i,
    input  logic [ Stages:0] valid_i,
    input  logic [ABits-1:0] a_i,
    input  logic [BBits-1:0] b_i,
    output logic [Width-1:0] y_o
);

  // A part fits a DSP block, unless a stage would then have more than eight products to add.
  localparam int DspBits = 17;
  localparam int Tiles = ((ABits < BBits ? ABits : BBits) + DspBits - 1) / DspBits;
  localparam int PartBits = Tiles <= 2 || $clog2(Tiles) <= 3 * (Stages - 2) ? DspBits : 2 * DspBits;
  localparam int AParts = (ABits + PartBits - 1) / PartBits;
  localparam int BParts = (BBits + PartBits - 1) / PartBits;

  localparam int Useful = AParts * BParts == 1 ? 1 : 2 + $clog2(AParts < BParts ? AParts : BParts);
  localparam int Before = Stages > Useful ? 1 : 0;
  localparam int Working = Stages > Useful ? Useful : Stages;
  localparam int After = Stages - Before - Working;

  logic [ABits-1:0] a;
  logic [BBits-1:0] b;
  logic [Width-1:0] result;

  isovp_stages #(
      .Width (ABits + BBits),
      .Stages(Before)
  ) u_operands (
      .clk_i,
      .valid_i(valid_i[Before:0]),
      .data_i ({a_i, b_i}),
      .data_o ({a, b})
  );

  if (Working == 0) begin : g_logic
    assign result = Width'(a) * Width'(b);
  end else if (Working == 1) begin : g_whole
    always_ff @(posedge clk_i) if (valid_i[Before]) result <= Width'(a) * Width'(b);
  end else begin : g_parts
    logic [AParts*PartBits-1:0] a_parts;
    logic [BParts*PartBits-1:0] b_parts;
    logic [AParts*BParts*2*PartBits-1:0] products_q;

    assign a_parts = (AParts * PartBits)'(a);
    assign b_parts = (BParts * PartBits)'(b);

    always_ff @(posedge clk_i) begin
      if (valid_i[Before]) begin
        for (int i = 0; i < AParts; i++) begin
          for (int j = 0; j < BParts; j++) begin
            products_q[(i*BParts+j)*2*PartBits+:2*PartBits] <=
                (i + j) * PartBits < Width ? a_parts[i*PartBits+:PartBits] * b_parts[j*PartBits+:PartBits] : '0;
          end
        end
      end
    end

    isovp_part_sum #(
        .PartBits(PartBits),
        .AParts  (AParts),
        .BParts  (BParts),
        .Width   (Width),
        .Stages  (Working - 1)
    ) u_sum (
        .clk_i,
        .valid_i   (valid_i[Before+1+:Working]),
        .products_i(products_q),
        .sum_o     (result)
    );
  end

  isovp_stages #(
      .Width (Width),
      .Stages(After)
  ) u_result (
      .clk_i,
      .valid_i(valid_i[Stages-:After+1]),
      .data_i (result),
      .data_o (y_o)
  );

endmodule
