// The coprocessor: bus, registers, command queue, sequencer, ROM, RAMs, field ALU and result buffer.
// Its settings are the parameters of the package isovp_cfg. The reset is synchronous.
module isovp_coprocessor (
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

    // For a checker: whether a command is under way or waits, and the result that the RAM takes at
    // the end of this cycle. A SoC leaves these open.
    output logic                              trace_busy_o,
    output logic                              trace_write_o,
    output logic [                      11:0] trace_slot_o,
    output logic [isovp_cfg::ElementBits-1:0] trace_data_o
);

  localparam int Width = isovp_cfg::ElementBits;
  localparam int SlotBits = isovp_cfg::SlotBits;
  localparam int TagBits = isovp_cfg::TagBits;
  localparam int AddressBits = isovp_cfg::RomAddressBits;
  localparam int Ports = isovp_cfg::ResultPorts;
  localparam int ConstantBits = 128 * isovp_cfg::ConstantWords;

  // The CPU's access.
  logic request, writes, answer, refuses, window, window_done, window_read, window_write;
  logic [21:3] address;
  logic [7:0] lanes;
  logic [63:0] request_data, answer_data, operand_word;
  logic [Width-1:0] ram_data;

  // From the registers through the check and the queue to the sequencer.
  logic command, never_stall, cancel, checks_argument, checked, taken, full, no_commands;
  logic dispatch, copies_argument, running;
  logic [2:0] mistake, error, failure, copied_index;
  logic [3:0] checked_index;
  logic [15:0] usable_slots;
  logic [31:0] number, checked_argument, copied_argument, result;
  logic [AddressBits-1:0] command_address, first_address;

  // The ROM.
  logic rom_read, constant_part;
  logic [AddressBits-1:0] rom_address;
  logic [127:0] word;

  // The operation that issues, and what it waits for.
  logic read, issue, late, multiplies, pending, port_busy, multiplier_ready, adder_ready, has_room;
  logic inspects, operand_bit, below_prime;
  logic [5:0] inspected_word;
  logic [7:0] opcode;
  logic [SlotBits-1:0] d_slot, a_slot, b_slot;
  logic [31:0] c;
  logic [TagBits-1:0] tag;

  // The operation whose operands arrive, and the results.
  logic start, tested, is_zero, write, wrote_q, write_follows, no_results;
  logic [7:0] start_opcode;
  logic [31:0] start_c;
  logic [TagBits-1:0] start_tag;
  logic [Width-1:0] a, b, constant, write_data;
  logic [SlotBits-1:0] write_slot;
  logic [Ports-1:0] done;
  logic [Ports*TagBits-1:0] done_tags;
  logic [Ports*Width-1:0] done_values;

  assign trace_busy_o = !no_commands || running || !no_results;

  isovp_bus u_bus (
      .*,
      .request_o(request),
      .writes_o (writes),
      .address_o(address),
      .lanes_o  (lanes),
      .data_o   (request_data),
      .answer_i (answer),
      .refuses_i(refuses),
      .data_i   (answer_data)
  );

  isovp_registers u_registers (
      .clk_i,
      .rst_i,
      .irq_o,
      .request_i       (request),
      .writes_i        (writes),
      .address_i       (address),
      .lanes_i         (lanes),
      .data_i          (request_data),
      .answer_o        (answer),
      .refuses_o       (refuses),
      .data_o          (answer_data),
      .command_o       (command),
      .number_o        (number),
      .argument_index_i(checked_index[2:0]),
      .argument_o      (checked_argument),
      .never_stall_o   (never_stall),
      .taken_i         (taken),
      .cancel_o        (cancel),
      .busy_i          (trace_busy_o),
      .full_i          (full),
      .error_i         (error),
      .result_i        (result),
      .usable_slots_i  (usable_slots),
      .window_o        (window),
      .window_done_i   (window_done),
      .window_data_i   (operand_word)
  );

  isovp_command_check u_check (
      .clk_i,
      .rst_i,
      .command_i     (command),
      .number_i      (number),
      .index_o       (checked_index),
      .argument_i    (checked_argument),
      .argument_o    (checks_argument),
      .checked_o     (checked),
      .error_o       (mistake),
      .address_o     (command_address),
      .taken_i       (taken),
      .usable_slots_o(usable_slots)
  );

  isovp_queue u_queue (
      .clk_i,
      .rst_i,
      .argument_valid_i(checks_argument),
      .index_i         (checked_index),
      .argument_i      (checked_argument),
      .checked_i       (checked),
      .mistake_i       (mistake),
      .address_i       (command_address),
      .never_stall_i   (never_stall),
      .taken_o         (taken),
      .cancel_i        (cancel),
      .empty_o         (no_commands),
      .full_o          (full),
      .error_o         (error),
      .running_i       (running),
      .failure_i       (failure),
      .dispatch_o      (dispatch),
      .address_o       (first_address),
      .argument_valid_o(copies_argument),
      .index_o         (copied_index),
      .argument_o      (copied_argument)
  );

  // The result buffer has room by design. It is asked in case of a slower multiplier in this one's place.
  isovp_sequencer u_sequencer (
      .clk_i,
      .rst_i,
      .dispatch_i        (dispatch),
      .address_i         (first_address),
      .argument_valid_i  (copies_argument),
      .argument_index_i  (copied_index),
      .argument_i        (copied_argument),
      .cancel_i          (cancel),
      .running_o         (running),
      .failure_o         (failure),
      .result_o          (result),
      .rom_read_o        (rom_read),
      .rom_address_o     (rom_address),
      .word_i            (word),
      .constant_o        (constant_part),
      .opcode_o          (opcode),
      .d_slot_o          (d_slot),
      .a_slot_o          (a_slot),
      .b_slot_o          (b_slot),
      .c_o               (c),
      .multiplies_o      (multiplies),
      .read_o            (read),
      .issue_o           (issue),
      .ready_i           (!pending && !port_busy && (isovp_cfg::Overlap || (no_results && !wrote_q))),
      .can_read_i        (!isovp_cfg::SinglePort || !(write || (late && write_follows))),
      .multiplier_ready_i(multiplier_ready && has_room),
      .adder_ready_i     (adder_ready && (has_room || opcode == isovp_pkg::OpIsZero)),
      .inspects_o        (inspects),
      .word_index_o      (inspected_word),
      .bit_i             (operand_bit),
      .below_prime_i     (below_prime),
      .tested_i          (tested),
      .is_zero_i         (is_zero)
  );

  isovp_rom u_rom (
      .clk_i,
      .read_i   (rom_read),
      .address_i(rom_address),
      .word_o   (word)
  );

  // A constant comes from the ROM in parts, the lowest first.
  logic [ConstantBits-1:0] constant_q;
  logic constant_clk, constant_enable, unused_constant;

  isovp_clock_gate u_constant_gate (
      .clk_i,
      .enable_i(constant_part),
      .clk_o   (constant_clk),
      .enable_o(constant_enable)
  );

  always_ff @(posedge constant_clk) if (constant_enable) constant_q <= ConstantBits'({word, constant_q} >> 128);

  assign constant = constant_q[Width-1:0];
  assign unused_constant = ^constant_q;

  // The window has the RAMs' ports while no command runs.
  assign late = isovp_cfg::RamCount == 1 && running && a_slot != b_slot;

  isovp_operands u_operands (
      .clk_i,
      .rst_i,
      .read_i      (read || window_read),
      .late_i      (late),
      .a_slot_i    (running ? a_slot : address[9+:SlotBits]),
      .b_slot_i    (running ? b_slot : address[9+:SlotBits]),
      .port_busy_o (port_busy),
      .a_o         (a),
      .b_o         (b),
      .write_i     (write || window_write),
      .write_slot_i(window_write ? address[9+:SlotBits] : write_slot),
      .write_data_i(ram_data)
  );

  isovp_window u_window (
      .clk_i,
      .rst_i,
      .request_i   (window),
      .writes_i    (writes),
      .word_index_i(address[8:3]),
      .lanes_i     (lanes),
      .data_i      (request_data),
      .busy_i      (trace_busy_o),
      .done_o      (window_done),
      .read_o      (window_read),
      .element_i   (a),
      .write_o     (window_write),
      .result_i    (write_data),
      .write_data_o(ram_data)
  );

  isovp_word_reader u_word_reader (
      .clk_i,
      .element_i    (a),
      .index_i      (running ? inspected_word : address[8:3]),
      .word_o       (operand_word),
      .keep_i       (inspects),
      .position_i   (c[5:0]),
      .bit_o        (operand_bit),
      .below_prime_o(below_prime)
  );

  // The operation travels beside its operands. A late one waits a cycle more for the second.
  logic first_read, first_late, late_start_q;

  isovp_delay #(
      .Width (1 + 8 + 32 + TagBits),
      .Cycles(isovp_cfg::RamLatency)
  ) u_operation (
      .clk_i,
      .rst_i,
      .valid_i(issue),
      .data_i ({late, opcode, c, tag}),
      .valid_o(first_read),
      .data_o ({first_late, start_opcode, start_c, start_tag})
  );

  always_ff @(posedge clk_i) begin
    late_start_q <= first_read && first_late && !rst_i;
    wrote_q <= write && !rst_i;
  end

  assign start = (first_read && !first_late) || late_start_q;

  isovp_falu u_falu (
      .clk_i,
      .rst_i,
      .late_i            (late),
      .converts_i        (opcode == isovp_pkg::OpEnter || opcode == isovp_pkg::OpLeave),
      .multiplier_ready_o(multiplier_ready),
      .adder_ready_o     (adder_ready),
      .book_multiplier_i (issue && multiplies),
      .book_scale_i      (issue && opcode == isovp_pkg::OpScale),
      .start_i           (start),
      .opcode_i          (start_opcode),
      .c_i               (start_c),
      .tag_i             (start_tag),
      .a_i               (start_opcode == isovp_pkg::OpConstant ? constant : a),
      .b_i               (b),
      .done_o            (done),
      .tag_o             (done_tags),
      .y_o               (done_values),
      .tested_o          (tested),
      .is_zero_o         (is_zero)
  );

  isovp_result_buffer u_results (
      .clk_i,
      .rst_i,
      .d_slot_i    (d_slot),
      .a_slot_i    (a_slot),
      .b_slot_i    (b_slot),
      .pending_o   (pending),
      .take_i      (issue && opcode != isovp_pkg::OpIsZero),
      .has_room_o  (has_room),
      .tag_o       (tag),
      .done_i      (done),
      .tag_i       (done_tags),
      .y_i         (done_values),
      .write_o     (write),
      .write_slot_o(write_slot),
      .write_data_o(write_data),
      .waits_o     (write_follows),
      .empty_o     (no_results)
  );

  assign trace_write_o = write;
  assign trace_slot_o  = 12'(write_slot);
  assign trace_data_o  = write_data;

endmodule
