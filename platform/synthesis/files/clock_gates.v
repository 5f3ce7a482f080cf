// Takes the place of the RTL's isovp_clock_gate. With GATED it is the library's cell, which passes
// synthesis as a box. Without, as on an FPGA, the registers get an enable.
module isovp_clock_gate (
    input  clk_i, enable_i,
    output clk_o, enable_o
);
`ifdef GATED
  isovp_gating_cell gate (.enable(enable_i), .clock(clk_i), .gated(clk_o));
  assign enable_o = 1'b1;
`else
  assign clk_o = clk_i;
  assign enable_o = enable_i;
`endif
endmodule

(* blackbox *)
module isovp_gating_cell (
    input  enable, clock,
    output gated
);
endmodule
