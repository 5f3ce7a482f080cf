// A rule for Yosys's `techmap`; see shared_product.v.
(* techmap_celltype = "$mul" *)
module share_products (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter [A_WIDTH-1:0] _TECHMAP_CONSTMSK_A_ = 0;
  parameter [B_WIDTH-1:0] _TECHMAP_CONSTMSK_B_ = 0;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;

  wire _TECHMAP_FAIL_ = A_SIGNED || A_WIDTH < 12 || B_WIDTH < 12 ||
      _TECHMAP_CONSTMSK_A_ != 0 || _TECHMAP_CONSTMSK_B_ != 0;

  isovp_shared_product #(A_WIDTH, B_WIDTH, Y_WIDTH) _TECHMAP_REPLACE_ (.a(A), .b(B), .y(Y));
endmodule
