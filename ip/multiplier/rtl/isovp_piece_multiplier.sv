// A pipelined integer multiplier of Parts x Parts sub-multipliers, which takes an issue in every
// cycle. The first stage multiplies, and the second adds up; a label travels with the product.
module isovp_piece_multiplier #(
    parameter int Width     = 32,  // a multiple of Parts
    parameter int Parts     = 4,
    parameter int Stages    = 9,
    parameter int LabelBits = 1
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 valid_i,
    input  logic [LabelBits-1:0] label_i,
    input  logic [    Width-1:0] a_i,
    input  logic [    Width-1:0] b_i,
    output logic                 valid_o,
    output logic [LabelBits-1:0] label_o,
    output logic [  2*Width-1:0] y_o
);

  localparam int PartBits = Width / Parts;

  logic [Parts*Parts*2*PartBits-1:0] products_q;
  logic [             LabelBits-1:0] label_q;
  logic                              valid_q;
  logic [               2*Width-1:0] sum;

  always_ff @(posedge clk_i) begin
    valid_q <= valid_i && !rst_i;
    if (valid_i) begin
      label_q <= label_i;
      for (int i = 0; i < Parts * Parts; i++) begin
        products_q[i*2*PartBits+:2*PartBits] <=
            a_i[i/Parts*PartBits+:PartBits] * b_i[i%Parts*PartBits+:PartBits];
      end
    end
  end

  always_comb begin
    sum = '0;
    if (valid_q) begin
      for (int i = 0; i < Parts * Parts; i++) begin
        sum += (2 * Width)'(products_q[i*2*PartBits+:2*PartBits]) << (i / Parts + i % Parts) * PartBits;
      end
    end
  end

  isovp_delay #(
      .Width (LabelBits + 2 * Width),
      .Cycles(Stages - 1)
  ) u_stages (
      .clk_i,
      .rst_i,
      .valid_i(valid_q),
      .data_i ({label_q, sum}),
      .valid_o,
      .data_o ({label_o, y_o})
  );

endmodule
