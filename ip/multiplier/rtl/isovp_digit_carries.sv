// Turns columns of any size, one for each digit of `radix`, into proper digits with the same value
// modulo p.
//
// In a pass, all columns are divided by their bases side by side, and each hands its quotient to the next.
// The top one hands it to the lowest, since it is worth p + 1. The passes go on until only carries of
// one bit are left. The first one has long quotients, and each later one takes two stages.
module isovp_digit_carries #(
    parameter int                   Digits     = 2,
    parameter int                   DigitBits  = 4,
    parameter logic [DigitBits-1:0] Radix      = 12,
    parameter logic [DigitBits-1:0] Top        = 6,   // the base of the top digit
    parameter int                   ColumnBits = 16,

    // Sixteen bits for each digit in each pass: the length of its quotient.
    parameter int                          Passes       = 1,
    parameter logic [16*Passes*Digits-1:0] QuotientBits = '1,

    // As isovp_digit_division needs them, for the longest quotient.
    parameter int                     LongestQuotient = 8,
    parameter logic [LongestQuotient+2:0] RadixReciprocal = 1,
    parameter logic [LongestQuotient+2:0] TopReciprocal   = 1,

    // Of the first pass.
    parameter int EstimateLevels  = 0,
    parameter int EstimateStages  = 1,
    parameter int RemainderLevels = 0,
    parameter int RemainderStages = 1,

    localparam int Stages = EstimateStages + RemainderStages + 2 * Passes + 1
) (
    input  logic                         clk_i,
    input  logic [             Stages:0] valid_i,
    input  logic [Digits*ColumnBits-1:0] columns_i,
    output logic [ Digits*DigitBits-1:0] digits_o
);

  function automatic int twos_in(input logic [DigitBits-1:0] base);
    twos_in = 0;
    for (int i = DigitBits - 1; i >= 0; i--) if (base[i]) twos_in = i;
  endfunction

  function automatic int bits_below(input logic [DigitBits-1:0] base);
    logic [DigitBits-1:0] most;
    most = base - 1'b1;
    bits_below = 0;
    for (int i = 0; i < DigitBits; i++) if (most[i]) bits_below = i + 1;
  endfunction

  localparam int RadixTwos = twos_in(Radix), RadixBits = bits_below(Radix);
  localparam int TopTwos = twos_in(Top), TopBits = bits_below(Top);

  // What is left for isovp_digit_settle has quotients of one bit.
  localparam logic [16*(Passes+1)*Digits-1:0] Lengths = {{Digits{16'd1}}, QuotientBits};

  logic [Digits*(DigitBits+1)-1:0] sums;

  for (genvar pass = 0; pass < Passes; pass++) begin : g_pass
    localparam int First = pass == 0 ? 0 : EstimateStages + RemainderStages + 2 * pass - 1;
    localparam int Last = EstimateStages + RemainderStages + 2 * pass;

    logic [Digits*LongestQuotient-1:0] quotients;

    for (genvar k = 0; k < Digits; k++) begin : g_digit
      localparam int Shift = k == Digits - 1 ? TopTwos : RadixTwos;
      localparam int BaseBits = k == Digits - 1 ? TopBits : RadixBits;
      localparam logic [LongestQuotient+2:0] Reciprocal = k == Digits - 1 ? TopReciprocal : RadixReciprocal;
      localparam int Quotient = 32'(Lengths[16*(pass*Digits+k)+:16]);
      localparam int ValueBits = pass == 0 ? ColumnBits : BaseBits + Quotient;
      localparam int SumBits = BaseBits + 32'(Lengths[16*((pass+1)*Digits+k)+:16]);

      logic [ValueBits-1:0] value;
      logic [Quotient-1:0] quotient;
      logic [SumBits-1:0] sum;

      if (pass == 0) begin : g_first
        assign value = columns_i[k*ColumnBits+:ColumnBits];
      end else begin : g_later
        assign value = g_pass[pass-1].g_digit[k].sum;
      end

      isovp_digit_division #(
          .ValueBits(ValueBits),
          .QuotientBits(Quotient),
          .SumBits(SumBits),
          .Shift(Shift),
          .OddBits(BaseBits - Shift),
          .Odd((BaseBits - Shift + 1)'((k == Digits - 1 ? Top : Radix) >> Shift)),
          .Reciprocal((Quotient + 3)'(Reciprocal >> LongestQuotient - Quotient)),
          .EstimateLevels(pass == 0 ? EstimateLevels : 0),
          .EstimateStages(pass == 0 ? EstimateStages : 1),
          .RemainderLevels(pass == 0 ? RemainderLevels : 0),
          .RemainderStages(pass == 0 ? RemainderStages : 0)
      ) u_division (
          .clk_i,
          .valid_i   (valid_i[Last:First]),
          .value_i   (value),
          .quotient_o(quotient),
          .carry_i   (SumBits'(quotients[(k+Digits-1)%Digits*LongestQuotient+:LongestQuotient])),
          .sum_o     (sum)
      );

      assign quotients[k*LongestQuotient+:LongestQuotient] = LongestQuotient'(quotient);

      if (pass == Passes - 1) begin : g_last
        assign sums[k*(DigitBits+1)+:DigitBits+1] = (DigitBits + 1)'(sum);
      end
    end

    logic unused_bits;
    assign unused_bits = ^quotients;
  end

  logic unused_flag;

  isovp_digit_settle #(
      .Digits   (Digits),
      .DigitBits(DigitBits),
      .Radix    (Radix),
      .Top      (Top),
      .Stages   (2)
  ) u_settle (
      .clk_i,
      .valid_i     (valid_i[Stages-:3]),
      .wraps_i     (1'b1),
      .sums_i      (sums),
      .digits_o,
      .subtracted_o(unused_flag)
  );

endmodule
