// The pipeline of an adder for the elements of `radix`: a + b or a - b modulo p, after AddLatency
// cycles. It takes the place of isovp_modular_sum.
//
// Each digit has an adder of its own, and isovp_digit_settle finds the carries between them. A
// difference adds p - b, whose digits are those of b taken from their largest values.
module isovp_digit_sum #(
    parameter int NoteBits = 1
) (
    input logic clk_i,
    input logic rst_i,

    input logic                              valid_i,
    input logic                              subtracts_i,
    input logic                              wraps_i,      // without it, one operand is 0 and the other the result
    input logic [              NoteBits-1:0] note_i,       // it travels with the operands
    input logic [isovp_cfg::ElementBits-1:0] a_i,
    input logic [isovp_cfg::ElementBits-1:0] b_i,

    output logic                              valid_o,
    output logic                              corrected_o,
    output logic [              NoteBits-1:0] note_o,
    output logic [isovp_cfg::ElementBits-1:0] y_o
);

  localparam int Width = isovp_cfg::ElementBits;
  localparam int Digits = isovp_cfg::Digits;
  localparam int W = isovp_cfg::DigitBits;
  localparam int PlaceBits = isovp_cfg::PlaceBits;
  localparam int PaddedBits = Digits * PlaceBits;
  localparam logic [W-1:0] Radix = isovp_cfg::Radix[W-1:0];
  localparam logic [W-1:0] Top = isovp_cfg::TopBase[W-1:0];

  // The sums have a stage if there are two, and the carries up to two more. Further ones only delay.
  localparam int SumStages = isovp_cfg::AddLatency > 1 ? 1 : 0;
  localparam int SettleStages = isovp_cfg::AddLatency > 2 ? 2 : 1;

  // A plain residue also has bits between the digits. Those pass by.
  localparam int SpareBits = PlaceBits - W;

  logic [PaddedBits-1:0] a, b, y;
  logic [Digits*(W+1)-1:0] sums_d, sums;
  logic [Digits*W-1:0] digits;
  logic [Digits*SpareBits-1:0] spare_d, spare, settled_spare;

  assign a = PaddedBits'(a_i);
  assign b = PaddedBits'(b_i);

  for (genvar k = 0; k < Digits; k++) begin : g_digit
    // For a difference, a row of full adders takes in the base: a + ~b + base is a + (base - 1 - b).
    logic [W:0] first, second, base;
    logic unused_carry;

    assign first = {1'b0, a[k*PlaceBits+:W]};
    assign second = subtracts_i ? ~{1'b0, b[k*PlaceBits+:W]} : {1'b0, b[k*PlaceBits+:W]};
    assign base = subtracts_i ? {1'b0, k == Digits - 1 ? Top : Radix} : '0;

    isovp_carry_chain #(
        .Width     (W + 1),
        .Compaction(isovp_cfg::CarryCompaction)
    ) u_chain (
        .a_i    (first ^ second ^ base),
        .b_i    ((first & second | (first ^ second) & base) << 1),
        .carry_i(1'b0),
        .sum_o  (sums_d[k*(W+1)+:W+1]),
        .carry_o(unused_carry)
    );

    assign spare_d[k*SpareBits+:SpareBits] = a[k*PlaceBits+W+:SpareBits] | b[k*PlaceBits+W+:SpareBits];
    assign y[k*PlaceBits+:PlaceBits] = {settled_spare[k*SpareBits+:SpareBits], digits[k*W+:W]};
  end

  logic summed, subtracts, wraps, settled_subtracts, settled_wraps, subtracted;
  logic [NoteBits-1:0] note, settled_note;

  isovp_delay #(
      .Width (2 + NoteBits + Digits * (PlaceBits + 1)),
      .Cycles(SumStages)
  ) u_sums (
      .clk_i,
      .rst_i,
      .valid_i,
      .data_i ({subtracts_i, wraps_i, note_i, spare_d, sums_d}),
      .valid_o(summed),
      .data_o ({subtracts, wraps, note, spare, sums})
  );

  logic [SettleStages:1] valid_q;
  logic [SettleStages:0] valid;
  logic clk, unused_enable;

  assign valid = {valid_q, summed};
  always_ff @(posedge clk_i) valid_q <= rst_i ? '0 : valid[SettleStages-1:0];

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(valid[SettleStages-1:0] != 0),
      .clk_o   (clk),
      .enable_o(unused_enable)
  );

  isovp_digit_settle #(
      .Digits   (Digits),
      .DigitBits(W),
      .Radix    (Radix),
      .Top      (Top),
      .Stages   (SettleStages)
  ) u_settle (
      .clk_i       (clk),
      .valid_i     (valid),
      .wraps_i     (wraps),
      .sums_i      (sums),
      .digits_o    (digits),
      .subtracted_o(subtracted)
  );

  isovp_stages #(
      .Width (2 + NoteBits + Digits * SpareBits),
      .Stages(SettleStages)
  ) u_beside (
      .clk_i  (clk),
      .valid_i(valid),
      .data_i ({subtracts, wraps, note, spare}),
      .data_o ({settled_subtracts, settled_wraps, settled_note, settled_spare})
  );

  // A difference has borrowed if adding p has not brought it to p.
  isovp_delay #(
      .Width (1 + NoteBits + Width),
      .Cycles(isovp_cfg::AddLatency - SumStages - SettleStages)
  ) u_result (
      .clk_i,
      .rst_i,
      .valid_i(valid[SettleStages]),
      .data_i ({settled_wraps && subtracted != settled_subtracts, settled_note, y[Width-1:0]}),
      .valid_o,
      .data_o ({corrected_o, note_o, y_o})
  );

  // The top digit may have a shorter place than the others.
  logic unused_bits;
  assign unused_bits = ^y;

endmodule
