// Pipeline registers inside a multiplier, each of which loads only when a value comes to it. With no
// stages, it is a wire.
//
// Here and in the multipliers' other parts, bit s of `valid_i` says that a value has passed s stages.
module isovp_stages #(
    parameter int Width  = 1,
    parameter int Stages = 1
) (
    input  logic             clk_i,
    input  logic [ Stages:0] valid_i,
    input  logic [Width-1:0] data_i,
    output logic [Width-1:0] data_o
);

  for (genvar s = 0; s <= Stages; s++) begin : g_stage
    logic [Width-1:0] data;
    if (s == 0) begin : g_input
      assign data = data_i;
    end else begin : g_register
      always_ff @(posedge clk_i) if (valid_i[s-1]) data <= g_stage[s-1].data;
    end
  end

  logic unused_inputs;
  assign unused_inputs = clk_i ^ valid_i[Stages];
  assign data_o = g_stage[Stages].data;

endmodule
