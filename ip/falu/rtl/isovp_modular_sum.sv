// The pipeline of an adder: a + b or a - b modulo `Bound`, after AddLatency cycles.
//
// One carry chain gives the binary sum, a second the same with the modulus taken off or added, and
// their last carries choose between the two. Both chains are cut into AddLatency - 1 pieces. Stage i
// adds piece i and corrects piece i - 1, so the chains of a stage work side by side. Only with a
// latency of 1 does one follow the other.
module isovp_modular_sum #(
    parameter int NoteBits = 1
) (
    input logic clk_i,
    input logic rst_i,

    input logic                              valid_i,
    input logic                              subtracts_i,
    input logic                              wraps_i,      // without it, the binary sum is the result
    input logic                              reduces_i,    // the modulus is ShiftedPrime; only for a sum
    input logic [              NoteBits-1:0] note_i,       // it travels with the operands
    input logic [isovp_cfg::ElementBits-1:0] a_i,
    input logic [isovp_cfg::ElementBits-1:0] b_i,

    output logic                              valid_o,
    output logic                              corrected_o,
    output logic [              NoteBits-1:0] note_o,
    output logic [isovp_cfg::ElementBits-1:0] y_o
);

  localparam int Width = isovp_cfg::ElementBits;
  localparam int Stages = isovp_cfg::AddLatency;
  localparam int Pieces = Stages > 1 ? Stages - 1 : 1;
  localparam logic [Width-1:0] MinusBound = -isovp_cfg::Bound;
  localparam logic [Width-1:0] MinusShiftedPrime = -isovp_cfg::ShiftedPrime;

  for (genvar i = 0; i < Stages; i++) begin : g_stage
    // A piece of x and z holds the two operands at first, and in the end the sum and its correction.
    logic [Width-1:0] x, z, x_d, z_d;
    logic sum_carry, correction_carry, sum_carry_d, correction_carry_d;
    logic valid, subtracts, wraps, reduces;
    logic [NoteBits-1:0] note;

    if (i == 0) begin : g_operands
      assign {valid, subtracts, wraps, reduces, note} = {valid_i, subtracts_i, wraps_i, reduces_i, note_i};
      assign x = a_i;
      assign z = subtracts_i ? ~b_i : b_i;
      assign sum_carry = subtracts_i;
      assign correction_carry = 1'b0;
    end else begin : g_registers
      logic clk, enable;

      isovp_clock_gate u_gate (
          .clk_i,
          .enable_i(g_stage[i-1].valid),
          .clk_o   (clk),
          .enable_o(enable)
      );

      always_ff @(posedge clk_i) valid <= g_stage[i-1].valid && !rst_i;

      always_ff @(posedge clk) begin
        if (enable) begin
          x <= g_stage[i-1].x_d;
          z <= g_stage[i-1].z_d;
          sum_carry <= g_stage[i-1].sum_carry_d;
          correction_carry <= g_stage[i-1].correction_carry_d;
          {subtracts, wraps, reduces} <= {g_stage[i-1].subtracts, g_stage[i-1].wraps, g_stage[i-1].reduces};
          note <= g_stage[i-1].note;
        end
      end
    end

    if (i < Pieces) begin : g_sum
      localparam int Low = i * Width / Pieces;
      localparam int Bits = (i + 1) * Width / Pieces - Low;
      logic [Bits-1:0] piece;

      // An FPGA's chain needs its first operand as a signal of its own, which z is anyway.
      isovp_carry_chain #(
          .Width     (Bits),
          .Compaction(isovp_cfg::CarryCompaction)
      ) u_chain (
          .a_i    (z[Low+:Bits]),
          .b_i    (x[Low+:Bits]),
          .carry_i(sum_carry),
          .sum_o  (piece),
          .carry_o(sum_carry_d)
      );

      always_comb begin
        x_d = x;
        x_d[Low+:Bits] = piece;
      end
    end else begin : g_summed
      assign x_d = x;
      assign sum_carry_d = sum_carry;
    end

    if (i >= Stages - Pieces) begin : g_correction
      localparam int Piece = i - (Stages - Pieces);
      localparam int Low = Piece * Width / Pieces;
      localparam int Bits = (Piece + 1) * Width / Pieces - Low;
      logic [Bits-1:0] piece;

      isovp_carry_chain #(
          .Width     (Bits),
          .Compaction(isovp_cfg::CarryCompaction)
      ) u_chain (
          .a_i(x_d[Low+:Bits]),
          .b_i(subtracts ? isovp_cfg::Bound[Low+:Bits] :
               reduces ? MinusShiftedPrime[Low+:Bits] : MinusBound[Low+:Bits]),
          .carry_i(correction_carry),
          .sum_o(piece),
          .carry_o(correction_carry_d)
      );

      always_comb begin
        z_d = z;
        z_d[Low+:Bits] = piece;
      end
    end else begin : g_uncorrected
      assign z_d = z;
      assign correction_carry_d = correction_carry;
    end
  end

  // A difference needs its correction if it has borrowed, and a sum if it has reached the modulus.
  localparam int Last = Stages - 1;
  logic corrects;

  assign corrects = g_stage[Last].wraps && (g_stage[Last].subtracts ? !g_stage[Last].sum_carry_d :
      g_stage[Last].sum_carry_d || g_stage[Last].correction_carry_d);

  isovp_delay #(
      .Width(1 + NoteBits + Width)
  ) u_result (
      .clk_i,
      .rst_i,
      .valid_i(g_stage[Last].valid),
      .data_i ({corrects, g_stage[Last].note, corrects ? g_stage[Last].z_d : g_stage[Last].x_d}),
      .valid_o,
      .data_o ({corrected_o, note_o, y_o})
  );

endmodule
