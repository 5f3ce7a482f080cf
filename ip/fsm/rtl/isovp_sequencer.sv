// Runs the microcode of one command: at most one micro-operation issues in a cycle, in order.
//
// A field operation is `ready` once it needs nothing more but its unit. From the next cycle on it is
// committed, and a reset no longer cancels it.
module isovp_sequencer (
    input logic clk_i,
    input logic rst_i,

    // The command queue.
    input  logic                                 dispatch_i,
    input  logic [isovp_cfg::RomAddressBits-1:0] address_i,
    input  logic [  32*isovp_pkg::Arguments-1:0] arguments_i,
    input  logic                                 cancel_i,   // the CPU writes the reset bit
    output logic                                 issuing_o,  // no command can be dispatched
    output logic                                 closing_o,  // it has committed its last operation
    output logic [                          2:0] error_o,    // it fails in this cycle
    output logic                                 refuses_o,  // and that takes no cycle
    output logic [                         31:0] result_o,

    // The ROM.
    output logic [isovp_cfg::RomAddressBits-1:0] fetch_address_o,
    input  logic [                        127:0] word_i,
    input  logic [                          7:0] next_opcode_i,
    output logic [isovp_cfg::RomAddressBits+1:0] entry_address_o,
    input  logic [                         31:0] entry_i,

    // The field operation that is next. A slot that it does not have repeats one that it has.
    output logic [                    7:0] opcode_o,
    output logic [isovp_cfg::SlotBits-1:0] d_slot_o,
    output logic [isovp_cfg::SlotBits-1:0] a_slot_o,
    output logic [isovp_cfg::SlotBits-1:0] b_slot_o,
    output logic [                   31:0] c_o,
    output logic                           multiplies_o,
    output logic                           writes_slot_o,
    output logic                           issue_o,

    // What it may have to wait for.
    input logic pending_i,
    input logic previous_ended_i,
    input logic port_busy_i,
    input logic multiplier_ready_i,
    input logic adder_ready_i,
    input logic has_room_i,
    input logic a_too_large_i,

    // The answer to a zero test or to `bit`.
    input logic answered_i,
    input logic answer_i
);

  localparam int AddressBits = isovp_cfg::RomAddressBits;
  localparam int SlotBits = isovp_cfg::SlotBits;

  logic running_q, committed_q, cancelled_q, testing_q;
  logic [AddressBits-1:0] address_q;
  logic [31:0] registers_q[64];
  logic [31:0] result_q;
  logic [5:0] answer_register_q;

  // Decoding.
  logic [5:0] rd, ra, rb, rc;
  logic [31:0] immediate, a, b;
  logic on_field, tests, two_operands, unused_bits;

  assign opcode_o = word_i[7:0];
  assign {rc, rb, ra, rd} = {word_i[37:32], word_i[29:24], word_i[21:16], word_i[13:8]};
  assign immediate = word_i[127:96];
  assign unused_bits = ^word_i;

  assign on_field = opcode_o <= isovp_pkg::OpBit;
  assign tests = opcode_o == isovp_pkg::OpIsZero || opcode_o == isovp_pkg::OpBit;
  assign two_operands = opcode_o <= isovp_pkg::OpSub || opcode_o == isovp_pkg::OpSelect;
  assign writes_slot_o = on_field && !tests;
  assign multiplies_o = opcode_o == isovp_pkg::OpMul || opcode_o == isovp_pkg::OpEnter ||
      opcode_o == isovp_pkg::OpLeave;

  logic [SlotBits-1:0] d_slot, a_slot;

  assign a = registers_q[ra];
  assign b = registers_q[rb];
  assign c_o = registers_q[rc] + immediate;
  assign d_slot = registers_q[rd][SlotBits-1:0] + word_i[48+:SlotBits];
  assign a_slot = a[SlotBits-1:0] + word_i[64+:SlotBits];
  assign d_slot_o = tests ? a_slot : d_slot;
  assign a_slot_o = opcode_o == isovp_pkg::OpConstant ? d_slot : a_slot;
  assign b_slot_o = two_operands ? b[SlotBits-1:0] + word_i[80+:SlotBits] : a_slot_o;
  assign entry_address_o = {immediate[AddressBits-1:0], 2'b00} + b[AddressBits+1:0];

  logic [31:0] integer_result;
  logic writes_register, jumps, out_of_range;

  isovp_integer_unit u_integer (
      .opcode_i      (opcode_o),
      .a_i           (a),
      .b_i           (b),
      .c_i           (c_o),
      .b_field_i     (word_i[95:80]),
      .immediate_i   (immediate),
      .table_entry_i (entry_i),
      .y_o           (integer_result),
      .writes_o      (writes_register),
      .jumps_o       (jumps),
      .out_of_range_o(out_of_range)
  );

  // Issue.
  logic at_word, finishes, ready, ends, proceeds, too_large, bad_bit, unit_ready, issues;

  assign at_word = running_q && !testing_q;
  assign finishes = at_word && opcode_o == isovp_pkg::OpFinish;
  assign ready = !on_field || (!pending_i && !port_busy_i && (isovp_cfg::Overlap || previous_ended_i));
  assign ends = finishes || (at_word && ready && cancelled_q && !committed_q);
  assign proceeds = at_word && ready && !ends && (committed_q || !cancel_i);

  assign too_large = opcode_o == isovp_pkg::OpEnter && a_too_large_i;
  assign bad_bit = opcode_o == isovp_pkg::OpBit && c_o >= isovp_cfg::PlainBits;
  assign refuses_o = proceeds && (too_large || bad_bit);

  assign unit_ready = !on_field || opcode_o == isovp_pkg::OpBit ||
      ((multiplies_o ? multiplier_ready_i : adder_ready_i) && (tests || has_room_i));
  assign issues = proceeds && !refuses_o && unit_ready;
  assign issue_o = issues && on_field;

  assign error_o = refuses_o && too_large ? isovp_pkg::NotReduced :
      refuses_o || (issues && out_of_range) ? isovp_pkg::BadIndex : isovp_pkg::NoError;
  assign issuing_o = running_q && !ends;
  assign closing_o = cancelled_q || (committed_q && next_opcode_i == isovp_pkg::OpFinish) ||
      (testing_q && opcode_o == isovp_pkg::OpFinish);
  assign result_o = finishes ? a : result_q;

  always_comb begin
    if (dispatch_i) fetch_address_o = address_i;
    else if (issues && jumps) fetch_address_o = immediate[AddressBits-1:0];
    else fetch_address_o = address_q + AddressBits'(issues);
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {running_q, committed_q, cancelled_q, testing_q} <= '0;
      address_q <= '0;
      result_q <= '0;
      registers_q[0] <= '0;
    end else begin
      address_q <= fetch_address_o;
      running_q <= dispatch_i || (issuing_o && error_o == isovp_pkg::NoError);
      committed_q <= proceeds && !refuses_o && !issues;
      cancelled_q <= issuing_o && (cancelled_q || cancel_i);
      testing_q <= (issues && tests) || (testing_q && !answered_i);
      result_q <= dispatch_i ? '0 : result_o;
      if (issues) answer_register_q <= rd;

      if (dispatch_i) begin
        for (int i = 0; i < isovp_pkg::Arguments; i++) registers_q[i+1] <= arguments_i[32*i+:32];
      end else if (answered_i) begin
        registers_q[answer_register_q] <= 32'(answer_i);
      end else if (issues && !on_field && writes_register && !out_of_range) begin
        registers_q[rd] <= integer_result;
      end
    end
  end

endmodule
