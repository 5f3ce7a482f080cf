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
  localparam logic Reduces = isovp_cfg::QuotientBits > 0;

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
      second_factor = isovp_cfg::LeaveFactor;
    end
  end

  // The multipliers take turns.
  logic [Multipliers-1:0] book_turn_q, start_turn_q, lane_ready, lane_done, lane_converted;
  logic [Multipliers*TagBits-1:0] lane_tags;
  logic [Multipliers*Width-1:0] lane_products;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      book_turn_q  <= 1;
      start_turn_q <= 1;
    end else begin
      if (book_multiplier_i) book_turn_q <= book_turn_q << 1 | book_turn_q >> (Multipliers - 1);
      if (start_product) start_turn_q <= start_turn_q << 1 | start_turn_q >> (Multipliers - 1);
    end
  end

  for (genvar i = 0; i < Multipliers; i++) begin : g_multiplier
    isovp_lane u_lane (
        .clk_i,
        .rst_i,
        .late_i,
        .book_i     (book_multiplier_i && book_turn_q[i]),
        .ready_o    (lane_ready[i]),
        .start_i    (start_product && start_turn_q[i]),
        .converts_i (converts),
        .tag_i,
        .a_i        (first_factor),
        .b_i        (second_factor),
        .done_o     (lane_done[i]),
        .converted_o(lane_converted[i]),
        .tag_o      (lane_tags[i*TagBits+:TagBits]),
        .y_o        (lane_products[i*Width+:Width])
    );
  end

  // Where a product can be p or more, that of a conversion goes on to an adder, which reduces it.
  logic unreduced_done;
  logic [TagBits-1:0] product_tag;
  logic [Width-1:0] product;

  if (Reduces) begin : g_shared_port
    always_comb begin
      {product_tag, product} = {lane_tags[0+:TagBits], lane_products[0+:Width]};
      for (int i = 1; i < Multipliers; i++) begin
        if (lane_done[i]) {product_tag, product} = {lane_tags[i*TagBits+:TagBits], lane_products[i*Width+:Width]};
      end
    end

    assign unreduced_done = |(lane_done & lane_converted);
    assign done_o[0] = |(lane_done & ~lane_converted);
    assign tag_o[0+:TagBits] = product_tag;
    assign y_o[0+:Width] = product;
  end else begin : g_own_ports
    logic unused_converted;
    assign unused_converted = ^lane_converted;
    assign {unreduced_done, product_tag, product} = '0;
    assign done_o[0+:Multipliers] = lane_done;
    assign tag_o[0+:Multipliers*TagBits] = lane_tags;
    assign y_o[0+:Multipliers*Width] = lane_products;
  end

  // An operation takes the first adder that is free. A product with an integer holds it until its
  // last pass has begun, and so does a conversion that is to be reduced.
  logic [Adders-1:0] adder_ready, first_ready, adder_busy, first_idle, tested, is_zero;
  logic needs_both, start_adder;

  assign needs_both = Reduces && converts_i;
  assign start_adder = start_i && (!start_product || Reduces && converts);
  assign first_ready = adder_ready & -adder_ready;
  assign first_idle = ~adder_busy & -(~adder_busy);
  assign adder_ready_o = |adder_ready;
  assign multiplier_ready_o = |(lane_ready & book_turn_q) && (!needs_both || adder_ready_o);
  assign tested_o = |tested;
  assign is_zero_o = |(tested & is_zero);

  for (genvar i = 0; i < Adders; i++) begin : g_adder
    localparam int Port = isovp_cfg::MultiplierPorts + i * AdderPorts;
    logic scaled, reduced;

    assign adder_ready[i] = scaled && (!Reduces || reduced);

    isovp_booking #(
        .Interval((isovp_cfg::ScalePasses - 1) * isovp_cfg::AddLatency + 1)
    ) u_scale_booking (
        .clk_i,
        .rst_i,
        .late_i,
        .book_i (book_scale_i && first_ready[i]),
        .ready_o(scaled)
    );

    isovp_booking #(
        .Interval(isovp_cfg::ProductLatency + isovp_cfg::PrimeShift * isovp_cfg::AddLatency + 1)
    ) u_conversion_booking (
        .clk_i,
        .rst_i,
        .late_i,
        .book_i (book_multiplier_i && needs_both && first_ready[i]),
        .ready_o(reduced)
    );

    isovp_adder u_adder (
        .clk_i,
        .rst_i,
        .start_i       (start_adder && first_idle[i]),
        .opcode_i,
        .c_i,
        .tag_i,
        .a_i,
        .b_i,
        .busy_o        (adder_busy[i]),
        .product_done_i(unreduced_done),
        .product_tag_i (product_tag),
        .product_i     (product),
        .done_o        (done_o[Port+:AdderPorts]),
        .tag_o         (tag_o[Port*TagBits+:AdderPorts*TagBits]),
        .y_o           (y_o[Port*Width+:AdderPorts*Width]),
        .tested_o      (tested[i]),
        .is_zero_o     (is_zero[i])
    );
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i && start_adder && &adder_busy) begin
      $fatal(1, "no adder is free; a conversion's product must take at most ProductLatency cycles");
    end
  end
`endif

endmodule
