// Synthesis takes time for each module, not for each instance. So every wide product of two variables
// becomes an instance of this module, and products of one size are synthesized once. A product that
// goes straight into a sum is left alone, since the two share one tree of adders.
module isovp_shared_product #(
    parameter A = 1,
    parameter B = 1,
    parameter Y = 1
) (
    input  [A-1:0] a,
    input  [B-1:0] b,
    output [Y-1:0] y
);
  assign y = a * b;
endmodule

// ABC does not use a library's full adders, though they take less area and energy than its gates.
// So they pass it as boxes.
(* blackbox *)
module isovp_full_adder (
    input  a, b, c,
    output carry, sum
);
endmodule
