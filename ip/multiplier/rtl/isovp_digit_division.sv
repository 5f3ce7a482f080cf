// Barrett's division of a value by a digit's base, Odd * 2^Shift, without its correction: the quotient
// may be one too small, and the remainder is below one and a half times the base. The last stage adds
// the quotient of the digit below to the remainder.
//
// The estimate needs only the value's top bits, and the remainder only its low ones.
module isovp_digit_division #(
    parameter int ValueBits    = 16,
    parameter int QuotientBits = 8,   // the value is below 2^QuotientBits times the base
    parameter int SumBits      = 9,
    parameter int Shift        = 2,
    parameter int OddBits      = 2,   // the least with Odd <= 2^OddBits

    parameter logic [       OddBits:0] Odd        = 3,
    parameter logic [QuotientBits+2:0] Reciprocal = 1,  // 2^(QuotientBits + OddBits + 2) / Odd, rounded down

    parameter int EstimateLevels  = 0,
    parameter int EstimateStages  = 1,
    parameter int RemainderLevels = 0,
    parameter int RemainderStages = 0
) (
    input  logic                                    clk_i,
    input  logic [EstimateStages+RemainderStages:0] valid_i,
    input  logic [                   ValueBits-1:0] value_i,
    output logic [                QuotientBits-1:0] quotient_o,  // in time for the last stage
    input  logic [                     SumBits-1:0] carry_i,
    output logic [                     SumBits-1:0] sum_o
);

  localparam int TopBits = QuotientBits + 3;
  localparam int LowBits = Shift + OddBits + 1;
  localparam int FactorBits = QuotientBits < OddBits + 1 ? QuotientBits : OddBits + 1;
  localparam int Stages = EstimateStages + RemainderStages;

  logic [2*TopBits-1:0] estimate;
  logic [QuotientBits-1:0] quotient;
  logic [OddBits:0] multiple;
  logic [LowBits-1:0] low, remainder;

  isovp_karatsuba #(
      .ABits (TopBits),
      .BBits (TopBits),
      .Width (2 * TopBits),
      .Levels(EstimateLevels),
      .Stages(EstimateStages)
  ) u_estimate (
      .clk_i,
      .valid_i(valid_i[EstimateStages:0]),
      .a_i    (TopBits'({value_i >> Shift, 3'b0} >> OddBits)),
      .b_i    (Reciprocal),
      .y_o    (estimate)
  );

  assign quotient = estimate[QuotientBits+5+:QuotientBits];

  isovp_karatsuba #(
      .ABits (FactorBits),
      .BBits (OddBits + 1),
      .Width (OddBits + 1),
      .Levels(RemainderLevels),
      .Stages(RemainderStages)
  ) u_multiple (
      .clk_i,
      .valid_i(valid_i[Stages:EstimateStages]),
      .a_i    (quotient[FactorBits-1:0]),
      .b_i    (Odd),
      .y_o    (multiple)
  );

  isovp_stages #(
      .Width (QuotientBits),
      .Stages(RemainderStages)
  ) u_quotient (
      .clk_i,
      .valid_i(valid_i[Stages:EstimateStages]),
      .data_i (quotient),
      .data_o (quotient_o)
  );

  isovp_stages #(
      .Width (LowBits),
      .Stages(Stages)
  ) u_low (
      .clk_i,
      .valid_i,
      .data_i(LowBits'(value_i)),
      .data_o(low)
  );

  assign remainder = low - (LowBits'(multiple) << Shift);

  always_ff @(posedge clk_i) if (valid_i[Stages]) sum_o <= SumBits'(remainder) + carry_i;

  logic unused_bits;
  assign unused_bits = ^estimate;

endmodule
