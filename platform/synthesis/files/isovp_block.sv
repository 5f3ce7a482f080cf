// The blocks that `isovp characterise` measures: one operation between registers that have an enable.
module isovp_block #(
    // 0: nothing. 1: a product. 2: a sum. 3: a choice among the four quarters of `a`. 4: four gates on
    // those quarters and `b`. 5: `a` rotated by `b`, through a level of multiplexers for each bit of that.
    parameter int Operation = 0,
    parameter int Width     = 32,
    parameter int InBits    = Operation == 3 || Operation == 4 ? 4 * Width : Width,
    parameter int OutBits   = Operation == 1 ? 2 * Width : Width
) (
    input  logic               clk_i,
    input  logic               enable_i,
    input  logic [ InBits-1:0] a_i,
    input  logic [  Width-1:0] b_i,
    output logic [OutBits-1:0] y_o
);

  logic               enable_q;
  logic [ InBits-1:0] a_q;
  logic [  Width-1:0] b_q;
  logic [OutBits-1:0] y;

  if (Operation == 1) begin : g_product
    assign y = a_q * b_q;
  end else if (Operation == 2) begin : g_sum
    assign y = a_q + b_q;
  end else if (Operation == 3) begin : g_choice
    assign y = b_q[1] ? (b_q[0] ? a_q[3*Width+:Width] : a_q[2*Width+:Width]) :
                        (b_q[0] ? a_q[Width+:Width] : a_q[0+:Width]);
  end else if (Operation == 4) begin : g_gates
    assign y = (a_q[0+:Width] & a_q[Width+:Width] | a_q[2*Width+:Width] & a_q[3*Width+:Width]) & b_q;
  end else if (Operation == 5) begin : g_rotation
    always_comb begin
      y = a_q;
      for (int i = 0; i < $clog2(Width); i++) y = b_q[i] ? y << 2 ** i | y >> Width - 2 ** i : y;
    end
  end else begin : g_nothing
    assign y = a_q;
  end

  always_ff @(posedge clk_i) begin
    enable_q <= enable_i;
    if (enable_q) {a_q, b_q, y_o} <= {a_i, b_i, y};
  end

endmodule
