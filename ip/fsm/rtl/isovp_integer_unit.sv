// The sequencer's operations on integers. A product is loaded in its first cycle, and then takes
// four bits of its factor in each. All others answer within the cycle.
module isovp_integer_unit (
    input logic clk_i,

    input  logic        multiplies_i,
    input  logic        first_cycle_i,
    input  logic [ 7:0] opcode_i,
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    input  logic [31:0] c_i,
    input  logic [15:0] b_field_i,
    output logic [31:0] y_o,
    output logic        jumps_o,
    output logic        out_of_range_o
);

  logic [31:0] product_q, shifted_q, factor_q, sum;
  logic indexes, product_clk, product_enable;

  assign indexes = opcode_i == isovp_pkg::OpIndex;

  always_comb begin
    sum = product_q;
    for (int i = 0; i < 4; i++) sum += factor_q[i] ? shifted_q << i : '0;
  end

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(multiplies_i),
      .clk_o   (product_clk),
      .enable_o(product_enable)
  );

  always_ff @(posedge product_clk) begin
    if (product_enable) begin
      product_q <= !first_cycle_i ? sum : indexes ? a_i : '0;
      shifted_q <= !first_cycle_i ? shifted_q << 4 : indexes ? b_i : a_i;
      factor_q  <= !first_cycle_i ? factor_q >> 4 : indexes ? 32'(b_field_i) : c_i;
    end
  end

  logic subtracts, less, equal;

  assign subtracts = opcode_i == isovp_pkg::OpMinus;
  assign less = $signed(a_i) < $signed(opcode_i == isovp_pkg::OpJumpIfLess ? b_i : c_i);
  assign equal = a_i == c_i;
  assign jumps_o = opcode_i == isovp_pkg::OpJumpIfZero ? a_i == 0 : opcode_i == isovp_pkg::OpJumpIfLess && less;
  assign out_of_range_o = indexes || opcode_i == isovp_pkg::OpLoad ? b_i >= (indexes ? c_i : 32'(b_field_i)) :
      opcode_i == isovp_pkg::OpBit && c_i >= isovp_cfg::PlainBits;

  always_comb begin
    case (opcode_i)
      isovp_pkg::OpIndex, isovp_pkg::OpTimes: y_o = product_q;
      isovp_pkg::OpPlus, isovp_pkg::OpMinus: y_o = a_i + (c_i ^ {32{subtracts}}) + 32'(subtracts);
      isovp_pkg::OpAnd: y_o = a_i & c_i;
      isovp_pkg::OpOr: y_o = a_i | c_i;
      isovp_pkg::OpXor: y_o = a_i ^ c_i;
      isovp_pkg::OpShiftLeft: y_o = a_i << c_i[4:0];
      isovp_pkg::OpShiftRight: y_o = $signed(a_i) >>> c_i[4:0];
      isovp_pkg::OpEqual: y_o = {31'b0, equal};
      isovp_pkg::OpUnequal: y_o = {31'b0, !equal};
      isovp_pkg::OpLess: y_o = {31'b0, less};
      isovp_pkg::OpGreater: y_o = {31'b0, !less && !equal};
      isovp_pkg::OpAtMost: y_o = {31'b0, less || equal};
      isovp_pkg::OpAtLeast: y_o = {31'b0, !less};
      default: y_o = a_i;  // declassify
    endcase
  end

endmodule
