// The slots: one RAM, or two with the same content. It reads an operation's operands, takes the
// results, and serves the CPU's window.
module isovp_operands (
    input logic clk_i,
    input logic rst_i,

    // The operands come RamLatency cycles after `read_i`. With one RAM, two different slots are
    // read one after the other (`late_i`), which takes one cycle more.
    input  logic                              read_i,
    input  logic                              late_i,
    input  logic [   isovp_cfg::SlotBits-1:0] a_slot_i,
    input  logic [   isovp_cfg::SlotBits-1:0] b_slot_i,
    output logic                              port_busy_o,
    output logic                              a_too_large_o,  // as a plain residue; within the cycle
    output logic [isovp_cfg::ElementBits-1:0] a_o,
    output logic [isovp_cfg::ElementBits-1:0] b_o,

    input logic                              write_i,
    input logic [   isovp_cfg::SlotBits-1:0] write_slot_i,
    input logic [isovp_cfg::ElementBits-1:0] write_data_i,

    // The window addresses 64 bits of a slot.
    input  logic [isovp_cfg::SlotBits-1:0] window_slot_i,
    input  logic [                    5:0] window_word_i,
    input  logic                           window_write_i,
    input  logic [                    7:0] window_bytes_i,
    input  logic [                   63:0] window_data_i,
    output logic [                   63:0] window_data_o
);

  localparam int Width = isovp_cfg::ElementBits;
  localparam int PlainBits = isovp_cfg::PlainBits;
  localparam int SlotBits = isovp_cfg::SlotBits;

  logic [Width-1:0] window_before, window_after;
  logic [63:0] window_mask;

  always_comb begin
    window_data_o = '0;
    window_after  = window_before;
    for (int i = 0; i < 8; i++) window_mask[8*i+:8] = {8{window_bytes_i[i]}};
    for (int i = 0; i < Width / 64; i++) begin
      if (window_word_i == 6'(i)) begin
        window_data_o = window_before[64*i+:64];
        window_after[64*i+:64] = window_data_o & ~window_mask | window_data_i & window_mask;
      end
    end
  end

  // `enter` must fail in the cycle in which it could issue, before its operand has been read. So
  // each write compares its value with p, and a flag for each slot keeps the answer.
  logic too_large_q[2**SlotBits];
  initial for (int i = 0; i < 2 ** SlotBits; i++) too_large_q[i] = 1'b0;

  always_ff @(posedge clk_i) begin
    if (write_i) begin
      too_large_q[write_slot_i] <= write_data_i[PlainBits-1:0] >= isovp_cfg::Prime[PlainBits-1:0];
    end
    if (window_write_i) begin
      too_large_q[window_slot_i] <= window_after[PlainBits-1:0] >= isovp_cfg::Prime[PlainBits-1:0];
    end
  end

  assign a_too_large_o = too_large_q[a_slot_i];

  logic                read_a;
  logic [SlotBits-1:0] slot_a;
  logic [   Width-1:0] data_a;

  isovp_ram u_ram_a (
      .*,
      .read_i       (read_a),
      .read_slot_i  (slot_a),
      .read_data_o  (data_a),
      .window_data_i(window_after),
      .window_data_o(window_before)
  );

  if (isovp_cfg::RamCount == 2) begin : g_two_rams
    logic [Width-1:0] unused_window;
    logic             unused_late;

    assign unused_late = late_i;
    assign port_busy_o = 1'b0;
    assign read_a = read_i;
    assign slot_a = a_slot_i;
    assign a_o = data_a;

    isovp_ram u_ram_b (
        .*,
        .read_slot_i  (b_slot_i),
        .read_data_o  (b_o),
        .window_data_i(window_after),
        .window_data_o(unused_window)
    );
  end else begin : g_one_ram
    // Bit i is set i + 1 cycles after the first of two reads.
    logic [isovp_cfg::RamLatency:0] late_q;
    logic [           SlotBits-1:0] second_slot_q;
    logic [              Width-1:0] first_q;

    always_ff @(posedge clk_i) begin
      late_q <= rst_i ? '0 : {late_q[isovp_cfg::RamLatency-1:0], read_i && late_i};
      if (read_i) second_slot_q <= b_slot_i;
      if (late_q[isovp_cfg::RamLatency-1]) first_q <= data_a;
    end

    assign port_busy_o = late_q[0];
    assign read_a = read_i || late_q[0];
    assign slot_a = late_q[0] ? second_slot_q : a_slot_i;
    assign a_o = late_q[isovp_cfg::RamLatency] ? first_q : data_a;
    assign b_o = data_a;
  end

endmodule
