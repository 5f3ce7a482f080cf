// The slots: one RAM, or two with the same content. It reads two operands, and takes one write.
module isovp_operands (
    input logic clk_i,
    input logic rst_i,

    // The operands come RamLatency cycles after `read_i`, and stay until those of the next read come.
    // With one RAM, two different slots are read one after the other (`late_i`), which takes one
    // cycle more.
    input  logic                              read_i,
    input  logic                              late_i,
    input  logic [   isovp_cfg::SlotBits-1:0] a_slot_i,
    input  logic [   isovp_cfg::SlotBits-1:0] b_slot_i,
    output logic                              port_busy_o,  // with the second of those reads
    output logic [isovp_cfg::ElementBits-1:0] a_o,
    output logic [isovp_cfg::ElementBits-1:0] b_o,

    input logic                              write_i,
    input logic [   isovp_cfg::SlotBits-1:0] write_slot_i,
    input logic [isovp_cfg::ElementBits-1:0] write_data_i
);

  localparam int Width = isovp_cfg::ElementBits;
  localparam int SlotBits = isovp_cfg::SlotBits;
  localparam int Rams = isovp_cfg::RamCount;

  logic read, read_q, write;
  logic [Rams*SlotBits-1:0] slots;
  logic [Rams*Width-1:0] data;

  // Before the reset has taken hold, no register is to be trusted.
  assign write = write_i && !rst_i;

  always_ff @(posedge clk_i) read_q <= read;

  for (genvar i = 0; i < Rams; i++) begin : g_ram
    logic [Width-1:0] ram_data;
    logic unused_valid;

    isovp_ram u_ram (
        .clk_i,
        .read_i (read),
        .slot_i (isovp_cfg::SinglePort && write ? write_slot_i : slots[i*SlotBits+:SlotBits]),
        .data_o (ram_data),
        .write_i(write),
        .write_slot_i,
        .data_i (write_data_i)
    );

    isovp_delay #(
        .Width (Width),
        .Cycles(isovp_cfg::RamLatency - 1)
    ) u_output (
        .clk_i,
        .rst_i,
        .valid_i(read_q),
        .data_i (ram_data),
        .valid_o(unused_valid),
        .data_o (data[i*Width+:Width])
    );
  end

  if (Rams == 2) begin : g_two_rams
    logic unused_late;

    assign unused_late = late_i;
    assign port_busy_o = 1'b0;
    assign read = read_i;
    assign slots = {b_slot_i, a_slot_i};
    assign {b_o, a_o} = data;
  end else begin : g_one_ram
    // Bit i is set i + 1 cycles after the first of two reads.
    logic [isovp_cfg::RamLatency:0] late_q;
    logic [           SlotBits-1:0] second_slot_q;
    logic [              Width-1:0] first_q;
    logic first_clk, first_enable;

    always_ff @(posedge clk_i) begin
      late_q <= rst_i ? '0 : {late_q[isovp_cfg::RamLatency-1:0], read_i && late_i};
      if (read_i) second_slot_q <= b_slot_i;
    end

    isovp_clock_gate u_gate (
        .clk_i,
        .enable_i(late_q[isovp_cfg::RamLatency-1]),
        .clk_o   (first_clk),
        .enable_o(first_enable)
    );

    always_ff @(posedge first_clk) if (first_enable) first_q <= data;

    assign port_busy_o = late_q[0];
    assign read = read_i || late_q[0];
    assign slots = late_q[0] ? second_slot_q : a_slot_i;
    assign a_o = late_q[isovp_cfg::RamLatency] ? first_q : data;
    assign b_o = data;
  end

endmodule
