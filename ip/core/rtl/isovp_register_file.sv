// Words of flip-flops behind one clock gate, with one write port, and read ports that answer within
// the cycle. An FPGA can keep them in LUTs.
module isovp_register_file #(
    parameter  int Words       = 2,
    parameter  int Width       = 1,
    parameter  int ReadPorts   = 1,
    localparam int AddressBits = $clog2(Words)
) (
    input  logic                             clk_i,
    input  logic                             write_i,
    input  logic [          AddressBits-1:0] write_address_i,
    input  logic [                Width-1:0] data_i,
    input  logic [ReadPorts*AddressBits-1:0] address_i,
    output logic [      ReadPorts*Width-1:0] data_o
);

  logic [Width-1:0] words_q[Words];
  logic gated_clk, enable;

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(write_i),
      .clk_o   (gated_clk),
      .enable_o(enable)
  );

  always_ff @(posedge gated_clk) if (enable) words_q[write_address_i] <= data_i;

  for (genvar i = 0; i < ReadPorts; i++) begin : g_port
    assign data_o[i*Width+:Width] = words_q[address_i[i*AddressBits+:AddressBits]];
  end

endmodule
