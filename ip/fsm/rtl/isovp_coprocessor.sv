// The coprocessor: registers, command queue, sequencer, ROM, RAMs, field ALU and result buffer.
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

  // Between the registers, the queue and the sequencer.
  logic command, stalls_when_full, cancel, stall, full, drained, window;
  logic dispatch, issuing, closing, refuses;
  logic [2:0] error, sequencer_error;
  logic [31:0] number, result;
  logic [15:0] usable_slots;
  logic [32*isovp_pkg::Arguments-1:0] new_arguments, arguments;
  logic [AddressBits-1:0] first_address;
  logic [isovp_cfg::SerialBits-1:0] current, oldest_result;
  logic [SlotBits-1:0] window_slot;
  logic [5:0] window_word;
  logic [63:0] window_data;

  // The ROM.
  logic [AddressBits-1:0] fetch_address;
  logic [AddressBits+1:0] entry_address;
  logic [127:0] word;
  logic [7:0] next_opcode;
  logic [31:0] entry;
  logic [Width-1:0] constant;

  // The operation that issues, and what it waits for.
  logic issue, late, multiplies, writes_slot;
  logic pending, port_busy, multiplier_ready, adder_ready, has_room, a_too_large, no_results;
  logic [7:0] opcode;
  logic [SlotBits-1:0] d_slot, a_slot, b_slot;
  logic [31:0] c;
  logic [TagBits-1:0] tag;

  // The operation whose operands arrive, and the results.
  logic start, takes_bit, tested, is_zero, write, wrote_q;
  logic [7:0] start_opcode;
  logic [31:0] start_c;
  logic [TagBits-1:0] start_tag;
  logic [Width-1:0] a, b, write_data;
  logic [SlotBits-1:0] write_slot;
  logic [Ports-1:0] done;
  logic [Ports*TagBits-1:0] done_tags;
  logic [Ports*Width-1:0] done_values;

  isovp_registers u_registers (
      .*,
      .command_o         (command),
      .number_o          (number),
      .arguments_o       (new_arguments),
      .stalls_when_full_o(stalls_when_full),
      .cancel_o          (cancel),
      .stall_i           (stall),
      .busy_i            (trace_busy_o),
      .full_i            (full),
      .drained_i         (drained),
      .error_i           (error),
      .refuses_i         (refuses),
      .result_i          (result),
      .usable_slots_i    (usable_slots),
      .window_o          (window),
      .window_slot_o     (window_slot),
      .window_word_o     (window_word),
      .window_data_i     (window_data)
  );

  isovp_queue u_queue (
      .clk_i,
      .rst_i,
      .command_i         (command),
      .number_i          (number),
      .arguments_i       (new_arguments),
      .stalls_when_full_i(stalls_when_full),
      .window_i          (window),
      .window_slot_i     (window_slot),
      .cancel_i          (cancel),
      .stall_o           (stall),
      .busy_o            (trace_busy_o),
      .full_o            (full),
      .drained_o         (drained),
      .error_o           (error),
      .usable_slots_o    (usable_slots),
      .dispatch_o        (dispatch),
      .address_o         (first_address),
      .arguments_o       (arguments),
      .current_o         (current),
      .issuing_i         (issuing),
      .closing_i         (closing),
      .sequencer_error_i (sequencer_error),
      .refuses_i         (refuses),
      .no_results_i      (no_results),
      .oldest_result_i   (oldest_result)
  );

  isovp_sequencer u_sequencer (
      .clk_i,
      .rst_i,
      .dispatch_i        (dispatch),
      .address_i         (first_address),
      .arguments_i       (arguments),
      .cancel_i          (cancel),
      .issuing_o         (issuing),
      .closing_o         (closing),
      .error_o           (sequencer_error),
      .refuses_o         (refuses),
      .result_o          (result),
      .fetch_address_o   (fetch_address),
      .word_i            (word),
      .next_opcode_i     (next_opcode),
      .entry_address_o   (entry_address),
      .entry_i           (entry),
      .opcode_o          (opcode),
      .d_slot_o          (d_slot),
      .a_slot_o          (a_slot),
      .b_slot_o          (b_slot),
      .c_o               (c),
      .multiplies_o      (multiplies),
      .writes_slot_o     (writes_slot),
      .issue_o           (issue),
      .pending_i         (pending),
      .previous_ended_i  (no_results && !wrote_q),
      .port_busy_i       (port_busy),
      .multiplier_ready_i(multiplier_ready),
      .adder_ready_i     (adder_ready),
      .has_room_i        (has_room),
      .a_too_large_i     (a_too_large),
      .answered_i        (takes_bit || tested),
      .answer_i          (takes_bit ? a[start_c[$clog2(Width)-1:0]] : is_zero)
  );

  isovp_rom u_rom (
      .clk_i,
      .rst_i,
      .fetch_address_i   (fetch_address),
      .word_o            (word),
      .next_opcode_o     (next_opcode),
      .entry_address_i   (entry_address),
      .entry_o           (entry),
      .constant_read_i   (issue && opcode == isovp_pkg::OpConstant),
      .constant_address_i(word[96+:AddressBits]),
      .constant_o        (constant)
  );

  assign late = isovp_cfg::RamCount == 1 && a_slot != b_slot;

  isovp_operands u_operands (
      .clk_i,
      .rst_i,
      .read_i        (issue && opcode != isovp_pkg::OpConstant),
      .late_i        (late),
      .a_slot_i      (a_slot),
      .b_slot_i      (b_slot),
      .port_busy_o   (port_busy),
      .a_too_large_o (a_too_large),
      .a_o           (a),
      .b_o           (b),
      .write_i       (write),
      .write_slot_i  (write_slot),
      .write_data_i  (write_data),
      .window_slot_i (window_slot),
      .window_word_i (window_word),
      .window_write_i(window && wb_we_i && wb_ack_o),
      .window_bytes_i(wb_sel_i),
      .window_data_i (wb_dat_i),
      .window_data_o (window_data)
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
  assign takes_bit = start && start_opcode == isovp_pkg::OpBit;

  isovp_falu u_falu (
      .clk_i,
      .rst_i,
      .late_i            (late),
      .converts_i        (opcode == isovp_pkg::OpEnter || opcode == isovp_pkg::OpLeave),
      .multiplier_ready_o(multiplier_ready),
      .adder_ready_o     (adder_ready),
      .book_multiplier_i (issue && multiplies),
      .book_scale_i      (issue && opcode == isovp_pkg::OpScale),
      .start_i           (start && !takes_bit),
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
      .d_slot_i       (d_slot),
      .a_slot_i       (a_slot),
      .b_slot_i       (b_slot),
      .pending_o      (pending),
      .take_i         (issue && writes_slot),
      .serial_i       (current),
      .has_room_o     (has_room),
      .tag_o          (tag),
      .done_i         (done),
      .tag_i          (done_tags),
      .y_i            (done_values),
      .write_o        (write),
      .write_slot_o   (write_slot),
      .write_data_o   (write_data),
      .empty_o        (no_results),
      .oldest_serial_o(oldest_result)
  );

  assign trace_write_o = write;
  assign trace_slot_o  = 12'(write_slot);
  assign trace_data_o  = write_data;

endmodule
