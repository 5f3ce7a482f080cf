// Chooses one of several wide values by its number. As a module of its own, it is mapped to the fewest
// LUTs, whatever logic computes that number.
module isovp_multiplexer #(
    parameter  int Inputs     = 2,
    parameter  int Width      = 1,
    localparam int NumberBits = Inputs > 1 ? $clog2(Inputs) : 1
) (
    input  logic [  NumberBits-1:0] number_i,
    input  logic [Inputs*Width-1:0] data_i,
    output logic [       Width-1:0] data_o
);

  logic [NumberBits-1:0] number;

  isovp_steering #(
      .Width(NumberBits)
  ) u_number (
      .signals_i(number_i),
      .signals_o(number)
  );

  // A tree, in which each bit of the number halves the values that are left.
  logic [Inputs*Width-1:0] left;
  logic unused_bits;

  always_comb begin
    left = data_i;
    for (int level = 0; level < NumberBits; level++) begin
      for (int i = 0; i + (1 << level) < Inputs; i += 2 << level) begin
        if (number[level]) left[i*Width+:Width] = left[(i+(1<<level))*Width+:Width];
      end
    end
  end

  assign data_o = left[Width-1:0];
  assign unused_bits = ^{number, left};  // with one input, there is nothing to choose

endmodule
