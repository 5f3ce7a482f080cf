// The field ALU: multipliers and adders. An operation books its unit when it issues, and starts
// when its operands arrive. Its tag comes back with its result.
module isovp_falu (
    input logic clk_i,
    input logic rst_i,

    // Whether a unit of each sort would be free for an operation that issues now. A conversion
    // (`enter` or `leave`) may need more than a product does.
    input  logic late_i,
    input  logic converts_i,
    output logic multiplier_ready_o,
    output logic adder_ready_o,
    input  logic book_multiplier_i,
    input  logic book_scale_i,

    input logic                              start_i,
    input logic [                       7:0] opcode_i,
    input logic [                      31:0] c_i,
    input logic [    isovp_cfg::TagBits-1:0] tag_i,
    input logic [isovp_cfg::ElementBits-1:0] a_i,
    input logic [isovp_cfg::ElementBits-1:0] b_i,

    output logic [                       isovp_cfg::ResultPorts-1:0] done_o,
    output logic [    isovp_cfg::ResultPorts*isovp_cfg::TagBits-1:0] tag_o,
    output logic [isovp_cfg::ResultPorts*isovp_cfg::ElementBits-1:0] y_o,

    output logic tested_o,
    output logic is_zero_o
);

  localparam int Width = isovp_cfg::ElementBits;
  localparam int TagBits = isovp_cfg::TagBits;
  localparam int Multipliers = isovp_cfg::Multipliers;
  localparam int Adders = isovp_cfg::Adders;
  localparam int AdderPorts = isovp_cfg::AdderPorts;

  // A conversion is a product with a constant.
  logic converts, start_product;
  logic [Width-1:0] first_factor, second_factor;

  assign converts = opcode_i == isovp_pkg::OpEnter || opcode_i == isovp_pkg::OpLeave;
  assign start_product = start_i && (converts || opcode_i == isovp_pkg::OpMul);

  always_comb begin
    first_factor  = a_i;
    second_factor = b_i;
    if (opcode_i == isovp_pkg::OpEnter) begin
      first_factor  = Width'(a_i[isovp_cfg::PlainBits-1:0]);
      second_factor = isovp_cfg::EnterFactor;
    end else if (opcode_i == isovp_pkg::OpLeave) begin
      second_factor = 1;
    end
  end

  logic unused_converts;
  assign unused_converts = converts_i;

  // The multipliers take turns.
  logic [Multipliers-1:0] book_turn_q, start_turn_q, lane_ready;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      book_turn_q  <= 1;
      start_turn_q <= 1;
    end else begin
      if (book_multiplier_i) book_turn_q <= book_turn_q << 1 | book_turn_q >> (Multipliers - 1);
      if (start_product) start_turn_q <= start_turn_q << 1 | start_turn_q >> (Multipliers - 1);
    end
  end

  assign multiplier_ready_o = |(lane_ready & book_turn_q);

  for (genvar i = 0; i < Multipliers; i++) begin : g_multiplier
    isovp_lane u_lane (
        .clk_i,
        .rst_i,
        .late_i,
        .book_i    (book_multiplier_i && book_turn_q[i]),
        .ready_o   (lane_ready[i]),
        .start_i   (start_product && start_turn_q[i]),
        .converts_i(converts),
        .tag_i,
        .a_i       (first_factor),
        .b_i       (second_factor),
        .done_o    (done_o[i]),
        .tag_o     (tag_o[i*TagBits+:TagBits]),
        .y_o       (y_o[i*Width+:Width])
    );
  end

  // Only a product with an integer blocks an adder. An operation takes the first that is free.
  logic [Adders-1:0] adder_ready, first_ready, adder_busy, first_idle, tested, is_zero;

  assign first_ready = adder_ready & -adder_ready;
  assign first_idle = ~adder_busy & -(~adder_busy);
  assign adder_ready_o = |adder_ready;
  assign tested_o = |tested;
  assign is_zero_o = |(tested & is_zero);

  for (genvar i = 0; i < Adders; i++) begin : g_adder
    localparam int Port = Multipliers + i * AdderPorts;

    isovp_booking #(
        .Interval(isovp_cfg::ScaleLatency)
    ) u_booking (
        .clk_i,
        .rst_i,
        .late_i,
        .book_i (book_scale_i && first_ready[i]),
        .ready_o(adder_ready[i])
    );

    isovp_adder u_adder (
        .clk_i,
        .rst_i,
        .start_i  (start_i && !start_product && first_idle[i]),
        .opcode_i,
        .c_i,
        .tag_i,
        .a_i,
        .b_i,
        .busy_o   (adder_busy[i]),
        .done_o   (done_o[Port+:AdderPorts]),
        .tag_o    (tag_o[Port*TagBits+:AdderPorts*TagBits]),
        .y_o      (y_o[Port*Width+:AdderPorts*Width]),
        .tested_o (tested[i]),
        .is_zero_o(is_zero[i])
    );
  end

endmodule
