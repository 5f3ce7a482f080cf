// An adder of the field ALU. All that it does is one or more passes through its pipeline, and their
// number never depends on the data.
//
//   sum, difference           one pass
//   copy, selection, constant one pass, which adds 0
//   product with an integer   two passes for each bit, from the top: one doubles, the other adds
//   reduction                 a division by p, with one pass for each bit of the quotient
//
// A zero test looks at the result of a copy. Where elements can be p or more, it needs a reduction
// instead, and so does the product of a conversion. Its first pass adds 0 and the others double, all
// modulo ShiftedPrime. That leaves the residue modulo p, shifted as far as that modulus.
module isovp_adder (
    input logic clk_i,
    input logic rst_i,

    // With a conversion, it waits for the product that has the same tag.
    input  logic                              start_i,
    input  logic [                       7:0] opcode_i,
    input  logic [                      31:0] c_i,
    input  logic [    isovp_cfg::TagBits-1:0] tag_i,
    input  logic [isovp_cfg::ElementBits-1:0] a_i,
    input  logic [isovp_cfg::ElementBits-1:0] b_i,
    output logic                              busy_o,    // it cannot start in this cycle

    input logic                              product_done_i,
    input logic [    isovp_cfg::TagBits-1:0] product_tag_i,
    input logic [isovp_cfg::ElementBits-1:0] product_i,

    // A sum or a difference leaves at the port that has its number of extra cycles, and all else at 0.
    output logic [                       isovp_cfg::AdderPorts-1:0] done_o,
    output logic [    isovp_cfg::AdderPorts*isovp_cfg::TagBits-1:0] tag_o,
    output logic [isovp_cfg::AdderPorts*isovp_cfg::ElementBits-1:0] y_o,

    output logic tested_o,
    output logic is_zero_o
);

  localparam int Width = isovp_cfg::ElementBits;
  localparam int TagBits = isovp_cfg::TagBits;
  localparam logic Reduces = isovp_cfg::QuotientBits > 0;
  localparam int PassBits = $clog2(isovp_cfg::ScalePasses + isovp_cfg::QuotientBits);

  // What the result of a pass is.
  localparam logic [2:0] Element = 0;
  localparam logic [2:0] Sum = 1;
  localparam logic [2:0] Difference = 2;
  localparam logic [2:0] Unfinished = 3;
  localparam logic [2:0] Tested = 4;
  localparam logic [2:0] Converted = 5;

  logic adds, subtracts, selects_b, scales, tests, converts;
  assign adds = opcode_i == isovp_pkg::OpAdd;
  assign subtracts = opcode_i == isovp_pkg::OpSub;
  assign selects_b = opcode_i == isovp_pkg::OpSelect && c_i != 0;
  assign scales = opcode_i == isovp_pkg::OpScale;
  assign tests = opcode_i == isovp_pkg::OpIsZero;
  assign converts = Reduces && (opcode_i == isovp_pkg::OpEnter || opcode_i == isovp_pkg::OpLeave);

  // The operation that holds the adder for several passes.
  logic busy_q, waits_q, scales_q, tests_q;
  logic [PassBits-1:0] passes_q;  // that have yet to start
  logic [TagBits-1:0] tag_q;
  logic [31:0] factor_q;  // its next bit is at the top
  logic [Width-1:0] multiplicand_q;

  logic holds, waits, scaling, continues, is_last, takes_bit, is_sign;
  logic valid, corrected;
  logic [2:0] outcome;
  logic [TagBits-1:0] tag;
  logic [Width-1:0] y;

  assign busy_o = busy_q;
  assign holds = scales || converts || (tests && isovp_cfg::QuotientBits > 1);
  assign waits = Reduces && waits_q;
  assign scaling = !Reduces || scales_q;
  assign continues = waits ? product_done_i && product_tag_i == tag_q : valid && outcome == Unfinished;
  assign is_last = passes_q == 1;

  // Of a product's last 64 passes, every other takes a bit. The first bit counts as negative.
  assign takes_bit = scaling && passes_q[0] && passes_q >> 6 == 0;
  assign is_sign = takes_bit && &passes_q[5:1];

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {busy_q, waits_q} <= '0;
    end else if (start_i) begin
      {busy_q, waits_q} <= {holds, converts};
    end else if (continues) begin
      {busy_q, waits_q} <= {!is_last, 1'b0};
    end
  end

  logic count_clk, count_enable, multiplicand_clk, multiplicand_enable;

  isovp_clock_gate u_count_gate (
      .clk_i,
      .enable_i(start_i && holds || continues),
      .clk_o   (count_clk),
      .enable_o(count_enable)
  );

  always_ff @(posedge count_clk) begin
    if (count_enable && !busy_q) begin
      {scales_q, tests_q, tag_q, factor_q} <= {scales, tests, tag_i, c_i};
      passes_q <= scales ? PassBits'(isovp_cfg::ScalePasses - 1) :
          converts ? PassBits'(isovp_cfg::QuotientBits) : PassBits'(isovp_cfg::QuotientBits - 1);
    end else if (count_enable) begin
      passes_q <= passes_q - 1'b1;
      if (takes_bit) factor_q <= factor_q << 1;
    end
  end

  isovp_clock_gate u_multiplicand_gate (
      .clk_i,
      .enable_i(start_i && scales),
      .clk_o   (multiplicand_clk),
      .enable_o(multiplicand_enable)
  );

  always_ff @(posedge multiplicand_clk) if (multiplicand_enable) multiplicand_q <= a_i;

  // The next pass.
  localparam logic [1:0] Zero = 0;
  localparam logic [1:0] Slot = 1;
  localparam logic [1:0] LastResult = 2;
  localparam logic [1:0] Held = 3;  // the product for the first operand, the multiplicand for the second

  logic [1:0] first_source, second_source;
  logic pass_subtracts, pass_wraps, pass_reduces;
  logic [2:0] pass_outcome;

  always_comb begin
    if (busy_q) begin
      first_source = waits ? Held : LastResult;
      second_source = waits ? Zero : !takes_bit ? LastResult : factor_q[31] ? Held : Zero;
      {pass_subtracts, pass_reduces, pass_wraps} = {is_sign, !scaling, 1'b1};
      pass_outcome = !is_last ? Unfinished : scaling ? Element : tests_q ? Tested : Converted;
    end else begin
      first_source = selects_b || scales ? Zero : Slot;
      second_source = adds || subtracts || selects_b ? Slot : Zero;
      {pass_subtracts, pass_reduces} = {subtracts, Reduces && tests};
      pass_wraps = adds || subtracts || pass_reduces;
      pass_outcome = holds ? Unfinished : tests ? Tested : adds ? Sum : subtracts ? Difference : Element;
    end
  end

  logic [1:0] first_select, second_select;
  logic inverts;
  logic [Width-1:0] first, second;

  isovp_steering #(
      .Width(5)
  ) u_steering (
      .signals_i({first_source, second_source, pass_subtracts}),
      .signals_o({first_select, second_select, inverts})
  );

  assign first = first_select[1] ? (Reduces && first_select[0] ? product_i : y) : first_select[0] ? a_i : '0;
  assign second = second_select[1] ? (second_select[0] ? multiplicand_q : y) : second_select[0] ? b_i : '0;

  if (isovp_cfg::Digits == 1) begin : g_binary
    isovp_modular_sum #(
        .NoteBits(3 + TagBits)
    ) u_pipeline (
        .clk_i,
        .rst_i,
        .valid_i    (start_i && !converts || continues),
        .subtracts_i(inverts),
        .wraps_i    (pass_wraps),
        .reduces_i  (pass_reduces),
        .note_i     ({pass_outcome, busy_q ? tag_q : tag_i}),
        .a_i        (first),
        .b_i        (second),
        .valid_o    (valid),
        .corrected_o(corrected),
        .note_o     ({outcome, tag}),
        .y_o        (y)
    );
  end else begin : g_digits
    isovp_digit_sum #(
        .NoteBits(3 + TagBits)
    ) u_pipeline (
        .clk_i,
        .rst_i,
        .valid_i    (start_i && !converts || continues),
        .subtracts_i(inverts),
        .wraps_i    (pass_wraps),
        .note_i     ({pass_outcome, busy_q ? tag_q : tag_i}),
        .a_i        (first),
        .b_i        (second),
        .valid_o    (valid),
        .corrected_o(corrected),
        .note_o     ({outcome, tag}),
        .y_o        (y)
    );

    logic unused_reduces;
    assign unused_reduces = pass_reduces;
  end

  assign tested_o  = valid && outcome == Tested;
  assign is_zero_o = y == 0;

  localparam int ExtraBits = $clog2(isovp_cfg::AdderPorts + 1);

  for (genvar i = 0; i < isovp_cfg::AdderPorts; i++) begin : g_port
    logic here;
    logic [ExtraBits-1:0] extra_cycles;
    logic [TagBits-1:0] port_tag;
    logic [Width-1:0] port_y;

    if (i == 0) begin : g_first
      assign here = valid && outcome != Unfinished && outcome != Tested;
      assign extra_cycles = (outcome == Difference ? ExtraBits'(isovp_cfg::SubtractExtra) : '0) +
          (corrected && (outcome == Sum || outcome == Difference) ? ExtraBits'(isovp_cfg::CorrectionExtra) : '0);
      assign port_tag = tag;
      assign port_y = outcome == Converted ? y >> isovp_cfg::PrimeShift : y;
    end else begin : g_later
      isovp_delay #(
          .Width(ExtraBits + TagBits + Width)
      ) u_delay (
          .clk_i,
          .rst_i,
          .valid_i(g_port[i-1].here && g_port[i-1].extra_cycles != ExtraBits'(i - 1)),
          .data_i ({g_port[i-1].extra_cycles, g_port[i-1].port_tag, g_port[i-1].port_y}),
          .valid_o(here),
          .data_o ({extra_cycles, port_tag, port_y})
      );
    end

    assign done_o[i] = here && extra_cycles == ExtraBits'(i);
    assign tag_o[i*TagBits+:TagBits] = port_tag;
    assign y_o[i*Width+:Width] = port_y;
  end

endmodule
