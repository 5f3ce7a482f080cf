// Runs the microcode of one command: fetch and decode in isovp_decoder, and the execute stage here.
//
// A plain field operation leaves that stage when it issues, and the next word follows at once. Any
// other word counts its steps until it retires, and the next word is decoded only after that. A
// word that has reached the stage always ends. An error or a reset turns the next one into `finish`.
module isovp_sequencer (
    input logic clk_i,
    input logic rst_i,

    // The command queue.
    input  logic                                 dispatch_i,
    input  logic [isovp_cfg::RomAddressBits-1:0] address_i,
    input  logic                                 argument_valid_i,
    input  logic [                          2:0] argument_index_i,
    input  logic [                         31:0] argument_i,
    input  logic                                 cancel_i,          // the CPU writes the reset bit
    output logic                                 running_o,
    output logic [                          2:0] failure_o,         // the command ends with this error
    output logic [                         31:0] result_o,

    // The ROM. `constant_o` is high while it gives a part of a constant.
    output logic                                 rom_read_o,
    output logic [isovp_cfg::RomAddressBits-1:0] rom_address_o,
    input  logic [                        127:0] word_i,
    output logic                                 constant_o,

    // The field operation in the execute stage.
    output logic [                    7:0] opcode_o,
    output logic [isovp_cfg::SlotBits-1:0] d_slot_o,
    output logic [isovp_cfg::SlotBits-1:0] a_slot_o,
    output logic [isovp_cfg::SlotBits-1:0] b_slot_o,
    output logic [                   31:0] c_o,
    output logic                           multiplies_o,
    output logic                           read_o,        // it reads the RAM
    output logic                           issue_o,       // it goes to the FALU

    // What it may have to wait for.
    input logic ready_i,
    input logic can_read_i,
    input logic multiplier_ready_i,
    input logic adder_ready_i,

    // It looks at an operand word by word, for `bit` and before `enter`.
    output logic       inspects_o,
    output logic [5:0] word_index_o,
    input  logic       bit_i,
    input  logic       below_prime_i,

    input logic tested_i,
    input logic is_zero_i
);

  localparam int AddressBits = isovp_cfg::RomAddressBits;
  localparam int RegisterBits = isovp_cfg::RegisterBits;
  localparam int Latency = isovp_cfg::RamLatency;
  localparam int PlainWords = isovp_cfg::PlainBits / 64;
  localparam int ConstantWords = isovp_cfg::ConstantWords;

  // The steps in which words retire. A constant issues in the step after it has asked for its last part.
  localparam int IndexEnd = 1 + 16 / 4;
  localparam int TimesEnd = 1 + 32 / 4;
  localparam int BitEnd = Latency + 1;
  localparam int ComparisonEnd = Latency + PlainWords + 1;
  localparam int ConstantIssue = ConstantWords + 1;
  localparam int ConstantEnd = ConstantIssue + Latency;
  localparam int StepBits = $clog2(TimesEnd + ComparisonEnd + ConstantEnd);

  logic valid_q, compared_q, stopping_q;
  logic [StepBits-1:0] step_q;
  logic [2:0] failure_q;

  logic [RegisterBits-1:0] register;
  logic [31:0] a, b, integer_result, value;
  logic [15:0] b_field;
  logic passes, jumps, out_of_range;

  // The sorts of word.
  logic is_zero_test, is_bit, is_constant, is_load, is_product, is_jump, compares, is_plain, finishes;

  assign is_zero_test = valid_q && opcode_o == isovp_pkg::OpIsZero;
  assign is_bit = valid_q && opcode_o == isovp_pkg::OpBit;
  assign is_constant = valid_q && opcode_o == isovp_pkg::OpConstant;
  assign is_load = valid_q && opcode_o == isovp_pkg::OpLoad;
  assign is_product = valid_q && (opcode_o == isovp_pkg::OpIndex || opcode_o == isovp_pkg::OpTimes);
  assign is_jump = opcode_o == isovp_pkg::OpJumpIfZero || opcode_o == isovp_pkg::OpJumpIfLess;
  assign compares = valid_q && opcode_o == isovp_pkg::OpEnter && !compared_q;
  assign is_plain = valid_q && opcode_o < isovp_pkg::OpIsZero && !compares;
  assign finishes = valid_q && opcode_o == isovp_pkg::OpFinish;
  assign multiplies_o = opcode_o == isovp_pkg::OpMul || opcode_o == isovp_pkg::OpEnter ||
      opcode_o == isovp_pkg::OpLeave;

  // Issue.
  logic first_step, may_read, unit_ready, awaits_adder, reads_for_unit, counts;

  assign first_step = step_q == 0;
  assign may_read = first_step && ready_i && can_read_i;
  assign unit_ready = multiplies_o ? multiplier_ready_i : adder_ready_i;
  assign awaits_adder = is_constant && step_q == StepBits'(ConstantIssue);
  assign reads_for_unit = (is_plain || is_zero_test) && may_read && unit_ready;
  assign issue_o = reads_for_unit || (awaits_adder && adder_ready_i);
  assign read_o = reads_for_unit || ((is_bit || compares) && may_read);

  assign counts = first_step ? (read_o && !is_plain) || (is_constant && ready_i) || is_load || is_product :
      !is_zero_test && (!awaits_adder || adder_ready_i);

  assign inspects_o = is_bit ? step_q == StepBits'(Latency) :
      compares && step_q >= StepBits'(Latency) && step_q < StepBits'(Latency + PlainWords);
  assign word_index_o = is_bit ? c_o[11:6] : 6'(step_q) - 6'(Latency);

  // Retirement, of all but a plain field operation.
  logic too_large, compared, retires, writes_register;

  // Either way, the next issue is two cycles after the comparison's end.
  assign too_large = compares && step_q == StepBits'(ComparisonEnd) && !below_prime_i;
  assign compared = compares && step_q == StepBits'(ComparisonEnd + 1);

  always_comb begin
    value = integer_result;
    case (opcode_o)
      isovp_pkg::OpIsZero: {retires, value} = {tested_i, 32'(is_zero_i)};
      isovp_pkg::OpBit: {retires, value} = {step_q == StepBits'(BitEnd), 32'(bit_i)};
      isovp_pkg::OpLoad: {retires, value} = {!first_step, word_i[32*b[1:0]+:32]};
      isovp_pkg::OpConstant: retires = step_q == StepBits'(ConstantEnd);
      isovp_pkg::OpIndex: retires = step_q == StepBits'(IndexEnd);
      isovp_pkg::OpTimes: retires = step_q == StepBits'(TimesEnd);
      isovp_pkg::OpEnter: retires = too_large;
      default: retires = opcode_o > isovp_pkg::OpLoad;
    endcase
    retires &= valid_q;
  end

  assign writes_register = retires && opcode_o >= isovp_pkg::OpIsZero && !is_constant && !is_jump && !finishes;

  logic reads_constant, goes_on;
  logic [2:0] failure;

  assign reads_constant = is_constant && !first_step && step_q < StepBits'(ConstantIssue);
  assign goes_on = dispatch_i || (running_o && !finishes);
  assign failure = too_large ? isovp_pkg::NotReduced :
      valid_q && out_of_range ? isovp_pkg::BadIndex : isovp_pkg::NoError;
  assign failure_o = finishes ? failure_q : isovp_pkg::NoError;

  always_ff @(posedge clk_i) begin
    running_o <= !rst_i && goes_on;
    valid_q <= !rst_i && (passes || (valid_q && !retires && !(is_plain && issue_o)));
    compared_q <= !rst_i && !passes && (compared_q || compared);
    constant_o <= reads_constant;
    step_q <= rst_i || retires || compared ? '0 : step_q + StepBits'(counts);
    stopping_q <= !rst_i && goes_on && (stopping_q || cancel_i || failure != isovp_pkg::NoError);
    if (rst_i || cancel_i || finishes) failure_q <= isovp_pkg::NoError;
    else if (!stopping_q) failure_q <= failure;
  end

  logic result_clk, result_enable;

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(rst_i || finishes),
      .clk_o   (result_clk),
      .enable_o(result_enable)
  );

  always_ff @(posedge result_clk) if (result_enable) result_o <= rst_i || stopping_q ? '0 : a;

  isovp_decoder u_decoder (
      .clk_i,
      .rst_i,
      .running_i        (running_o && !finishes),
      .restart_i        (dispatch_i || (valid_q && jumps)),
      .restart_address_i(running_o ? c_o[AddressBits-1:0] : address_i),
      .borrow_i         (reads_constant || (is_load && first_step)),
      .borrow_address_i (c_o[AddressBits-1:0] + (is_load ? b[2+:AddressBits] : AddressBits'(step_q) - 1'b1)),
      .rom_read_o,
      .rom_address_o,
      .word_i,
      .write_i          (argument_valid_i || writes_register),
      .write_register_i (argument_valid_i ? RegisterBits'(argument_index_i) + 1'b1 : register),
      .write_value_i    (argument_valid_i ? argument_i : value),
      .wanted_i         (valid_q ? is_plain && issue_o : !argument_valid_i),
      .stop_i           (stopping_q || cancel_i),
      .passes_o         (passes),
      .opcode_o,
      .register_o       (register),
      .d_slot_o,
      .a_slot_o,
      .b_slot_o,
      .a_o              (a),
      .b_o              (b),
      .c_o,
      .b_field_o        (b_field)
  );

  isovp_integer_unit u_integer (
      .clk_i,
      .multiplies_i  (is_product),
      .first_cycle_i (first_step),
      .opcode_i      (opcode_o),
      .a_i           (a),
      .b_i           (b),
      .c_i           (c_o),
      .b_field_i     (b_field),
      .y_o           (integer_result),
      .jumps_o       (jumps),
      .out_of_range_o(out_of_range)
  );

endmodule
