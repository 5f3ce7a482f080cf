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

  // A clock gate is about as large as the enables of a few bits, and its own clock always runs.
  localparam int FewestGatedBits = 8;

  for (genvar i = 0; i < Cycles; i++) begin : g_stage
    logic valid, valid_q, clk, enable;
    logic [Width-1:0] data, data_q;

    if (i == 0) begin : g_first
      assign valid = valid_i;
      assign data  = data_i;
    end else begin : g_later
      assign valid = g_stage[i-1].valid_q;
      assign data  = g_stage[i-1].data_q;
    end

    if (Width >= FewestGatedBits) begin : g_gated
      isovp_clock_gate u_gate (
          .clk_i,
          .enable_i(valid),
          .clk_o   (clk),
          .enable_o(enable)
      );
    end else begin : g_enabled
      assign clk = clk_i;
      assign enable = valid;
    end

    always_ff @(posedge clk_i) valid_q <= valid && !rst_i;
    always_ff @(posedge clk) if (enable) data_q <= data;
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
