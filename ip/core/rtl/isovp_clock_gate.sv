// Clocks a bank of registers only in the cycles in which it takes a new value. Use it as
//   always_ff @(posedge clk_o) if (enable_o) q <= d;
//
// With ISOVP_CLOCK_GATES it is a latch and an AND gate: put your library's integrated clock gate in
// their place. Without, as on an FPGA, the clock runs through and the registers get an enable.
module isovp_clock_gate (
    input  logic clk_i,
    input  logic enable_i,
    output logic clk_o,
    output logic enable_o
);

`ifdef ISOVP_CLOCK_GATES
  logic enable_q;

  always_latch if (!clk_i) enable_q = enable_i;

  assign clk_o = clk_i && enable_q;
  assign enable_o = 1'b1;
`else
  assign clk_o = clk_i;
  assign enable_o = enable_i;
`endif

endmodule
