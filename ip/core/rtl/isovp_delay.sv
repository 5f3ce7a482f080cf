// A pipeline of registers. A stage is clocked only when a value enters it, so the output holds the
// last value that came through. With no cycles, it is a wire.
module isovp_delay #(
    parameter int Width  = 1,
    parameter int Cycles = 1
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             valid_i,
    input  logic [Width-1:0] data_i,
    output logic             valid_o,
    output logic [Width-1:0] data_o
);

  for (genvar i = 0; i < Cycles; i++) begin : g_stage
    logic             valid_q;
    logic [Width-1:0] data_q;
    if (i == 0) begin : g_first
      always_ff @(posedge clk_i) begin
        valid_q <= valid_i && !rst_i;
        if (valid_i) data_q <= data_i;
      end
    end else begin : g_later
      always_ff @(posedge clk_i) begin
        valid_q <= g_stage[i-1].valid_q && !rst_i;
        if (g_stage[i-1].valid_q) data_q <= g_stage[i-1].data_q;
      end
    end
  end

  if (Cycles == 0) begin : g_wire
    logic unused_clock;
    assign unused_clock = clk_i ^ rst_i;
    assign valid_o = valid_i;
    assign data_o = data_i;
  end else begin : g_output
    assign valid_o = g_stage[Cycles-1].valid_q;
    assign data_o  = g_stage[Cycles-1].data_q;
  end

endmodule
