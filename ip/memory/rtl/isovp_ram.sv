// One operand RAM and nothing else, so that a macro can take its place. Synthesis infers block RAM.
//
// A read gives its data in the next cycle, and the data stay until the next read. No slot is read
// while it is written. With one port, `slot_i` is also the address of a write, and a read and a
// write never come in the same cycle.
module isovp_ram (
    input  logic                              clk_i,
    input  logic                              read_i,
    input  logic [   isovp_cfg::SlotBits-1:0] slot_i,
    output logic [isovp_cfg::ElementBits-1:0] data_o,
    input  logic                              write_i,
    input  logic [   isovp_cfg::SlotBits-1:0] write_slot_i,
    input  logic [isovp_cfg::ElementBits-1:0] data_i
);

  (* ram_style = "block", no_rw_check *)
  logic [isovp_cfg::ElementBits-1:0] slots_q[isovp_cfg::RamSlots];

`ifndef SYNTHESIS
  initial for (int i = 0; i < isovp_cfg::RamSlots; i++) slots_q[i] = '0;
`endif

  always_ff @(posedge clk_i) begin
    if (read_i) data_o <= slots_q[slot_i];
    if (write_i) slots_q[isovp_cfg::SinglePort?slot_i : write_slot_i] <= data_i;
  end

endmodule
