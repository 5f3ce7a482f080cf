// The CPU's view: it serves a request for a register, and hands on one for a command or for the
// operand window.
module isovp_registers (
    input  logic clk_i,
    input  logic rst_i,
    output logic irq_o,

    input  logic        request_i,
    input  logic        writes_i,
    input  logic [21:3] address_i,
    input  logic [ 7:0] lanes_i,
    input  logic [63:0] data_i,
    output logic        answer_o,
    output logic        refuses_o,
    output logic [63:0] data_o,

    // A command is offered until it is taken. Its arguments are asked for one at a time.
    output logic        command_o,
    output logic [31:0] number_o,
    input  logic [ 2:0] argument_index_i,
    output logic [31:0] argument_o,
    output logic        never_stall_o,
    input  logic        taken_i,
    output logic        cancel_o,

    input logic        busy_i,
    input logic        full_i,
    input logic [ 2:0] error_i,
    input logic [31:0] result_i,
    input logic [15:0] usable_slots_i,

    output logic        window_o,
    input  logic        window_done_i,
    input  logic [63:0] window_data_i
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
  logic interrupt_enabled_q;

  logic in_registers, is_argument, write_only, read_write, reads, writes, waits;
  logic [4:0] index;
  logic [31:0] written, argument, value;

  assign in_registers = request_i && address_i[21:7] == 0 && (lanes_i == 8'h0f || lanes_i == 8'hf0);
  assign index = {address_i[6:3], lanes_i[4]};
  assign written = lanes_i[4] ? data_i[63:32] : data_i[31:0];

  assign is_argument = index[4:3] == 2'b10;
  assign write_only = index == Control || index == Command || index == Quick;
  assign read_write = index == Interrupt || index == Mode || is_argument;
  assign reads = in_registers && !writes_i && (read_write || (index <= SlotCount && !write_only));
  assign writes = in_registers && writes_i && (read_write || write_only);
  assign waits = reads && (index == Wait || index == Result);

  assign window_o = request_i && address_i[21] && 32'(address_i[20:9]) < isovp_cfg::RamSlots &&
      32'(address_i[8:3]) < isovp_cfg::ElementBits / 64;

  assign cancel_o = writes && index == Control && written[0];
  assign command_o = writes && (index == Command || index == Quick);
  assign number_o = index == Quick ? 32'(written[1:0]) : written;

  logic [2:0] argument_index;
  logic [9:0] quick_slot;

  assign argument_index = writes_i ? argument_index_i : index[2:0];
  assign quick_slot = argument_index_i[1] ? written[31:22] : argument_index_i[0] ? written[21:12] : written[11:2];
  assign argument_o = index == Quick ? 32'(quick_slot) : argument;

  isovp_multiplexer #(
      .Inputs(isovp_pkg::Arguments),
      .Width (32)
  ) u_argument (
      .number_i(argument_index),
      .data_i  (arguments_q),
      .data_o  (argument)
  );

  always_comb begin
    case (index)
      Id: value = 32'h564f5349;
      Status, Wait: value = {29'b0, error_i != isovp_pkg::NoError, full_i, busy_i};
      Result: value = result_i;
      Error: value = 32'(error_i);
      FieldBits: value = isovp_cfg::PrimeBits;
      SlotCount: value = 32'(usable_slots_i);
      Interrupt: value = 32'(interrupt_enabled_q);
      Mode: value = 32'(never_stall_o);
      default: value = argument;
    endcase
  end

  assign data_o = address_i[21] ? window_data_i : {value, value};
  assign refuses_o = !reads && !writes && !window_o;
  assign answer_o = request_i && (window_o ? window_done_i : command_o ? taken_i : !(waits && busy_i));

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {irq_o, interrupt_enabled_q, never_stall_o} <= '0;
    end else begin
      irq_o <= interrupt_enabled_q && !busy_i;
      if (writes && index == Interrupt) interrupt_enabled_q <= written[0];
      if (writes && index == Mode) never_stall_o <= written[0];
    end
  end

  logic arguments_clk, arguments_enable;

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(rst_i || (writes && is_argument)),
      .clk_o   (arguments_clk),
      .enable_o(arguments_enable)
  );

  always_ff @(posedge arguments_clk) begin
    for (int i = 0; i < isovp_pkg::Arguments; i++) begin
      if (rst_i) arguments_q[32*i+:32] <= '0;
      else if (arguments_enable && index[2:0] == 3'(i)) arguments_q[32*i+:32] <= written;
    end
  end

endmodule
