// The CPU's view: the registers and the operand window, as a Wishbone B4 slave of 64 bits. An access
// that does not stall is acknowledged in its first cycle.
module isovp_registers (
    input logic clk_i,
    input logic rst_i,

    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [21:3] wb_adr_i,
    input  logic [ 7:0] wb_sel_i,
    input  logic [63:0] wb_dat_i,
    output logic [63:0] wb_dat_o,
    output logic        wb_ack_o,
    output logic        wb_err_o,
    output logic        irq_o,

    output logic                               command_o,
    output logic [                       31:0] number_o,
    output logic [32*isovp_pkg::Arguments-1:0] arguments_o,
    output logic                               stalls_when_full_o,
    output logic                               cancel_o,
    input  logic                               stall_i,
    input  logic                               busy_i,
    input  logic                               full_i,
    input  logic                               drained_i,
    input  logic [                        2:0] error_i,
    input  logic                               refuses_i,
    input  logic [                       31:0] result_i,
    input  logic [                       15:0] usable_slots_i,

    output logic                           window_o,
    output logic [isovp_cfg::SlotBits-1:0] window_slot_o,
    output logic [                    5:0] window_word_o,
    input  logic [                   63:0] window_data_i
);

  // Offsets, in words of 32 bits. The ARG registers are words 16 to 23.
  localparam logic [4:0] Id = 0;
  localparam logic [4:0] Control = 1;
  localparam logic [4:0] Status = 2;
  localparam logic [4:0] Wait = 3;
  localparam logic [4:0] Result = 4;
  localparam logic [4:0] Error = 5;
  localparam logic [4:0] FieldBits = 6;
  localparam logic [4:0] SlotCount = 7;
  localparam logic [4:0] Command = 8;
  localparam logic [4:0] Quick = 9;
  localparam logic [4:0] Interrupt = 10;
  localparam logic [4:0] Mode = 11;

  logic [32*isovp_pkg::Arguments-1:0] arguments_q;
  logic interrupt_enabled_q, never_stall_q;

  logic selected, in_registers, is_argument, write_only, read_write, reads, writes;
  logic [4:0] index;
  logic [31:0] written, value;

  assign selected = wb_cyc_i && wb_stb_i;
  assign in_registers = selected && wb_adr_i[21:7] == 0 && (wb_sel_i == 8'h0f || wb_sel_i == 8'hf0);
  assign index = {wb_adr_i[6:3], wb_sel_i[4]};
  assign written = wb_sel_i[4] ? wb_dat_i[63:32] : wb_dat_i[31:0];

  assign is_argument = index[4:3] == 2'b10;
  assign write_only = index == Control || index == Command || index == Quick;
  assign read_write = index == Interrupt || index == Mode || is_argument;
  assign reads = in_registers && !wb_we_i && (read_write || (index <= SlotCount && !write_only));
  assign writes = in_registers && wb_we_i && (read_write || write_only);

  assign window_slot_o = wb_adr_i[9+:isovp_cfg::SlotBits];
  assign window_word_o = wb_adr_i[8:3];
  assign window_o = selected && wb_adr_i[21] && 32'(wb_adr_i[20:9]) < isovp_cfg::RamSlots &&
      32'(window_word_o) < isovp_cfg::ElementBits / 64;

  assign cancel_o = writes && index == Control && written[0];
  assign command_o = writes && (index == Command || index == Quick);
  assign number_o = index == Quick ? 32'(written[1:0]) : written;
  assign arguments_o = index == Quick ?
      {160'b0, 32'(written[31:22]), 32'(written[21:12]), 32'(written[11:2])} : arguments_q;
  assign stalls_when_full_o = !never_stall_q;

  always_comb begin
    case (index)
      Id: value = 32'h564f5349;
      Status: value = {29'b0, error_i != isovp_pkg::NoError, full_i, busy_i};
      Wait: value = {29'b0, error_i != isovp_pkg::NoError || refuses_i, 2'b00};
      Result: value = result_i;
      Error: value = 32'(error_i);
      FieldBits: value = isovp_cfg::PrimeBits;
      SlotCount: value = 32'(usable_slots_i);
      Interrupt: value = 32'(interrupt_enabled_q);
      Mode: value = 32'(never_stall_q);
      default: value = arguments_q[32*index[2:0]+:32];
    endcase
  end

  assign wb_dat_o = window_o ? window_data_i : {value, value};
  assign wb_err_o = selected && !reads && !writes && !window_o;
  assign wb_ack_o = selected && !wb_err_o &&
      (reads && (index == Wait || index == Result) ? drained_i : !stall_i);
  assign irq_o = interrupt_enabled_q && drained_i;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {interrupt_enabled_q, never_stall_q} <= '0;
      arguments_q <= '0;
    end else if (writes) begin
      if (index == Interrupt) interrupt_enabled_q <= written[0];
      if (index == Mode) never_stall_q <= written[0];
      for (int i = 0; i < isovp_pkg::Arguments; i++) begin
        if (is_argument && index[2:0] == 3'(i)) arguments_q[32*i+:32] <= written;
      end
    end
  end

endmodule
