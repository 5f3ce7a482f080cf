// A register that takes the sum of some terms and a carry, modulo 2^Width.
//
// An FPGA's carry chain takes time in proportion to its length. So a wide sum is cut into segments,
// each of which is added without a carry and then chooses between that sum and the next number.
module isovp_wide_sum #(
    parameter int Width = 256,
    parameter int Terms = 2     // at least 2
) (
    input  logic                   clk_i,
    input  logic                   clear_i,
    input  logic                   enable_i,
    input  logic [Terms*Width-1:0] terms_i,
    input  logic                   carry_i,
    output logic [      Width-1:0] sum_o
);

  localparam int SegmentBits = 32;
  localparam int Segments = (Width + SegmentBits - 1) / SegmentBits;
  localparam int PaddedBits = Segments * SegmentBits;
  localparam int QueueBits = (3 * Terms - 4) * Width;

  // A carry-save tree: each row of full adders takes three terms from a queue, and appends two.
  function automatic logic [2*Width-1:0] two_terms(input logic [Terms*Width-1:0] terms);
    logic [QueueBits-1:0] queue;
    logic [Width-1:0] x, y, z;
    queue = QueueBits'(terms);
    for (int row = 0; row < Terms - 2; row++) begin
      x = queue[3*row*Width+:Width];
      y = queue[(3*row+1)*Width+:Width];
      z = queue[(3*row+2)*Width+:Width];
      queue[(Terms+2*row)*Width+:2*Width] = {(x & y | (x ^ y) & z) << 1, x ^ y ^ z};
    end
    two_terms = queue[QueueBits-1-:2*Width];
  endfunction

  function automatic logic [Width-1:0] total(input logic [2*Width-1:0] terms, input logic carry);
    logic [PaddedBits-1:0] x, y, sum, next;
    logic [SegmentBits:0] part;
    logic [Segments-1:0] generates, propagates, carries;
    logic unused_padding;
    x = PaddedBits'(terms[0+:Width]);
    y = PaddedBits'(terms[Width+:Width]);
    if (Segments <= 4) begin
      sum = x + y + PaddedBits'(carry);
    end else begin
      for (int s = 0; s < Segments; s++) begin
        part = {1'b0, x[s*SegmentBits+:SegmentBits]} + {1'b0, y[s*SegmentBits+:SegmentBits]};
        sum[s*SegmentBits+:SegmentBits] = part[SegmentBits-1:0];
        generates[s] = part[SegmentBits];
        part = {1'b0, part[SegmentBits-1:0]} + 1'b1;
        next[s*SegmentBits+:SegmentBits] = part[SegmentBits-1:0];
        propagates[s] = part[SegmentBits];
      end
      carries = ((generates | propagates) + generates + Segments'(carry)) ^ propagates;
      for (int s = 0; s < Segments; s++) begin
        if (carries[s]) sum[s*SegmentBits+:SegmentBits] = next[s*SegmentBits+:SegmentBits];
      end
    end
    unused_padding = ^sum;
    total = sum[Width-1:0];
  endfunction

  always_ff @(posedge clk_i) begin
    if (clear_i) sum_o <= '0;
    else if (enable_i) sum_o <= total(two_terms(terms_i), carry_i);
  end

endmodule
