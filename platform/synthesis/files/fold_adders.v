// A rule for Yosys's `techmap`: a full adder with a constant input becomes gates, most of which go away.
// With ALL, for a library that has no full adder, every one does.
(* techmap_celltype = "isovp_full_adder" *)
module fold_adders (
    input  a, b, c,
    output carry, sum
);
`ifndef ALL
  parameter _TECHMAP_CONSTMSK_a_ = 0, _TECHMAP_CONSTMSK_b_ = 0, _TECHMAP_CONSTMSK_c_ = 0;
  wire _TECHMAP_FAIL_ = !(_TECHMAP_CONSTMSK_a_ || _TECHMAP_CONSTMSK_b_ || _TECHMAP_CONSTMSK_c_);
`endif

  wire differ, both, passes;
  \$_XOR_ first (.A(a), .B(b), .Y(differ));
  \$_XOR_ second (.A(differ), .B(c), .Y(sum));
  \$_AND_ generates (.A(a), .B(b), .Y(both));
  \$_AND_ propagates (.A(differ), .B(c), .Y(passes));
  \$_OR_ carries (.A(both), .B(passes), .Y(carry));
endmodule
