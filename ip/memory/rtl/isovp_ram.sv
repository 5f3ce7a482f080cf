// One operand RAM. The datapath has a synchronous read port and a write port. The CPU's window has
// a port of its own, which answers within the cycle. The two never write the same slot at once.
module isovp_ram (
    input logic clk_i,
    input logic rst_i,

    input  logic                              read_i,
    input  logic [   isovp_cfg::SlotBits-1:0] read_slot_i,
    output logic [isovp_cfg::ElementBits-1:0] read_data_o,  // RamLatency cycles later

    input logic                              write_i,
    input logic [   isovp_cfg::SlotBits-1:0] write_slot_i,
    input logic [isovp_cfg::ElementBits-1:0] write_data_i,

    input  logic                              window_write_i,
    input  logic [   isovp_cfg::SlotBits-1:0] window_slot_i,
    input  logic [isovp_cfg::ElementBits-1:0] window_data_i,
    output logic [isovp_cfg::ElementBits-1:0] window_data_o
);

  localparam int Width = isovp_cfg::ElementBits;

  logic [Width-1:0] slots_q[2**isovp_cfg::SlotBits];
  logic [Width-1:0] data_q;
  logic             valid_q;
  logic             unused_valid;

  initial for (int i = 0; i < 2 ** isovp_cfg::SlotBits; i++) slots_q[i] = '0;

  always_ff @(posedge clk_i) begin
    valid_q <= read_i;
    if (read_i) data_q <= slots_q[read_slot_i];
    if (write_i) slots_q[write_slot_i] <= write_data_i;
    if (window_write_i) slots_q[window_slot_i] <= window_data_i;
  end

  assign window_data_o = slots_q[window_slot_i];

  isovp_delay #(
      .Width (Width),
      .Cycles(isovp_cfg::RamLatency - 1)
  ) u_output (
      .clk_i,
      .rst_i,
      .valid_i(valid_q),
      .data_i (data_q),
      .valid_o(unused_valid),
      .data_o (read_data_o)
  );

endmodule
