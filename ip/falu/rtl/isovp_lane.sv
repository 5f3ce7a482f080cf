// One multiplier in the field ALU, with the tags of the products that are in it. Products end in
// the order of their starts.
module isovp_lane (
    input logic clk_i,
    input logic rst_i,

    input  logic late_i,
    input  logic book_i,
    output logic ready_o,

    input logic                              start_i,
    input logic                              converts_i,
    input logic [    isovp_cfg::TagBits-1:0] tag_i,
    input logic [isovp_cfg::ElementBits-1:0] a_i,
    input logic [isovp_cfg::ElementBits-1:0] b_i,

    output logic                              done_o,
    output logic                              converted_o,
    output logic [    isovp_cfg::TagBits-1:0] tag_o,
    output logic [isovp_cfg::ElementBits-1:0] y_o
);

  localparam int PointerBits = $clog2(isovp_cfg::ProductsInFlight + 1);

  logic [isovp_cfg::TagBits:0] tags_q[2**PointerBits];
  logic [PointerBits-1:0] newest_q, oldest_q;

  always_ff @(posedge clk_i) begin
    if (start_i) tags_q[newest_q] <= {converts_i, tag_i};
    newest_q <= rst_i ? '0 : newest_q + PointerBits'(start_i);
    oldest_q <= rst_i ? '0 : oldest_q + PointerBits'(done_o);
  end

  assign {converted_o, tag_o} = tags_q[oldest_q];

  isovp_multiplier u_multiplier (.*);

endmodule
