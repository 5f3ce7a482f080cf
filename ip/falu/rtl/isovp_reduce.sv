// Brings a value below `Bound` into [0, p), with one conditional subtraction for each bit of the
// quotient. Where elements are fully reduced, it is a wire.
module isovp_reduce (
    input  logic                              enable_i,
    input  logic [isovp_cfg::ElementBits-1:0] value_i,
    output logic [isovp_cfg::ElementBits-1:0] value_o
);

  always_comb begin
    value_o = value_i;
    if (enable_i) begin
      for (int i = isovp_cfg::QuotientBits; i > 0; i--) begin
        if (value_o >= isovp_cfg::Prime << (i - 1)) value_o -= isovp_cfg::Prime << (i - 1);
      end
    end
  end

endmodule
