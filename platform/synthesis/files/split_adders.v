// A rule for Yosys's `techmap`: a row of a carry-save tree becomes a box for each bit.
(* techmap_celltype = "$fa" *)
module split_adders (A, B, C, X, Y);
  parameter WIDTH = 1;
  input [WIDTH-1:0] A, B, C;
  output [WIDTH-1:0] X, Y;

  genvar i;
  for (i = 0; i < WIDTH; i = i + 1) begin : bits
    isovp_full_adder adder (.a(A[i]), .b(B[i]), .c(C[i]), .carry(X[i]), .sum(Y[i]));
  end
endmodule
