// The place of a multiplier in the field ALU. The settings choose the kind and its parameters.
module isovp_multiplier (
    input logic clk_i,
    input logic rst_i,

    // At the issue: whether it could start RamLatency cycles from now, or with `late_i` one more.
    input  logic late_i,
    input  logic book_i,
    output logic ready_o,

    // Each booking is followed by its start. Both `start_i` and `done_o` last for one cycle, and
    // the operands and the result are valid only then.
    input  logic                              start_i,
    input  logic [isovp_cfg::ElementBits-1:0] a_i,
    input  logic [isovp_cfg::ElementBits-1:0] b_i,
    output logic                              done_o,
    output logic [isovp_cfg::ElementBits-1:0] y_o
);

  `ISOVP_MULTIPLIER u_kind (.*);

endmodule
