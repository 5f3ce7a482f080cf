// The sequencer's operations on integers. Each takes one cycle.
module isovp_integer_unit (
    input  logic [ 7:0] opcode_i,
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    input  logic [31:0] c_i,
    input  logic [15:0] b_field_i,
    input  logic [31:0] immediate_i,
    input  logic [31:0] table_entry_i,
    output logic [31:0] y_o,
    output logic        writes_o,
    output logic        jumps_o,
    output logic        out_of_range_o
);

  always_comb begin
    y_o = a_i;
    writes_o = 1'b1;
    jumps_o = 1'b0;
    out_of_range_o = 1'b0;
    case (opcode_i)
      isovp_pkg::OpIndex: begin
        y_o = a_i + b_i * 32'(b_field_i);
        out_of_range_o = b_i >= immediate_i;
      end
      isovp_pkg::OpLoad: begin
        y_o = table_entry_i;
        out_of_range_o = b_i >= 32'(b_field_i);
      end
      isovp_pkg::OpPlus: y_o = a_i + c_i;
      isovp_pkg::OpMinus: y_o = a_i - c_i;
      isovp_pkg::OpTimes: y_o = a_i * c_i;
      isovp_pkg::OpAnd: y_o = a_i & c_i;
      isovp_pkg::OpOr: y_o = a_i | c_i;
      isovp_pkg::OpXor: y_o = a_i ^ c_i;
      isovp_pkg::OpShiftLeft: y_o = a_i << c_i[4:0];
      isovp_pkg::OpShiftRight: y_o = $signed(a_i) >>> c_i[4:0];
      isovp_pkg::OpEqual: y_o = {31'b0, a_i == c_i};
      isovp_pkg::OpUnequal: y_o = {31'b0, a_i != c_i};
      isovp_pkg::OpLess: y_o = {31'b0, $signed(a_i) < $signed(c_i)};
      isovp_pkg::OpGreater: y_o = {31'b0, $signed(a_i) > $signed(c_i)};
      isovp_pkg::OpAtMost: y_o = {31'b0, $signed(a_i) <= $signed(c_i)};
      isovp_pkg::OpAtLeast: y_o = {31'b0, $signed(a_i) >= $signed(c_i)};
      isovp_pkg::OpJumpIfZero: {writes_o, jumps_o} = {1'b0, a_i == 0};
      isovp_pkg::OpJumpIfLess: {writes_o, jumps_o} = {1'b0, $signed(a_i) < $signed(b_i)};
      default: ;  // declassify
    endcase
  end

endmodule
