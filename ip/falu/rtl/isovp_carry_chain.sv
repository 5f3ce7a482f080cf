// A binary adder. Each level of compaction joins the bits in pairs, and so halves an FPGA's carry
// chain. The chain then gives the carry into each group of bits, which a short adder of its own sums.
module isovp_carry_chain #(
    parameter int Width      = 8,
    parameter int Compaction = 0
) (
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    input  logic             carry_i,
    output logic [Width-1:0] sum_o,
    output logic             carry_o
);

  if (Compaction == 0) begin : g_plain
    assign {carry_o, sum_o} = {1'b0, a_i} + {1'b0, b_i} + (Width + 1)'(carry_i);
  end else begin : g_compact
    localparam int GroupBits = 2 ** Compaction;
    localparam int Groups = (Width + GroupBits - 1) / GroupBits;
    localparam int Bits = Groups * GroupBits;

    // The bits above Width propagate the last carry.
    logic [Bits-1:0] a, b, sum;
    assign a = Bits'(a_i);
    assign b = Bits'(b_i) | {Bits{1'b1}} << Width;

    // Bit i of level n tells whether the 2^n bits up to i generate a carry, or propagate one. Only
    // every 2^n-th is used, and synthesis drops the rest.
    for (genvar n = 0; n <= Compaction; n++) begin : g_level
      logic [Bits-1:0] g, p;
      if (n == 0) begin : g_bits
        assign g = a & b;
        assign p = a ^ b;
      end else begin : g_pairs
        assign g = g_level[n-1].g | g_level[n-1].p & g_level[n-1].g << 2 ** (n - 1);
        assign p = g_level[n-1].p & g_level[n-1].p << 2 ** (n - 1);
      end
    end

    logic [Groups-1:0] generates, propagates, chain, carries;
    logic unused_bits;

    always_comb begin
      for (int i = 0; i < Groups; i++) begin
        generates[i]  = g_level[Compaction].g[(i+1)*GroupBits-1];
        propagates[i] = g_level[Compaction].p[(i+1)*GroupBits-1];
      end
      {carry_o, chain} = {1'b0, generates} + {1'b0, generates | propagates} + (Groups + 1)'(carry_i);
      carries = chain ^ propagates;
      for (int i = 0; i < Groups; i++) begin
        sum[i*GroupBits+:GroupBits] =
            a[i*GroupBits+:GroupBits] + b[i*GroupBits+:GroupBits] + GroupBits'(carries[i]);
      end
    end

    assign sum_o = sum[Width-1:0];
    assign unused_bits = ^sum;
  end

endmodule
