// The sum of some narrow terms, in a pipeline. Each stage adds its terms in groups that are as small
// as the number of stages allows. With no stages, it is logic alone.
module isovp_sum_tree #(
    parameter int Terms    = 4,
    parameter int TermBits = 34,
    parameter int SumBits  = 36,
    parameter int Stages   = 1
) (
    input  logic                      clk_i,
    input  logic [          Stages:0] valid_i,
    input  logic [Terms*TermBits-1:0] terms_i,
    output logic [       SumBits-1:0] sum_o
);

  localparam int Levels = Stages > 0 ? Stages : 1;

  function automatic int terms_after(input int levels, input int group);
    terms_after = Terms;
    for (int i = 0; i < levels; i++) terms_after = (terms_after + group - 1) / group;
  endfunction

  function automatic int smallest_group(input int levels);
    smallest_group = Terms;
    for (int group = Terms; group > 1; group--) begin
      if (terms_after(levels, group) == 1) smallest_group = group;
    end
  endfunction

  localparam int Group = smallest_group(Levels);

  for (genvar level = 0; level < Levels; level++) begin : g_level
    localparam int Inputs = terms_after(level, Group);
    localparam int InputBits = level == 0 ? TermBits : SumBits;
    localparam int Outputs = terms_after(level + 1, Group);

    logic [Inputs*InputBits-1:0] terms;
    logic [ Outputs*SumBits-1:0] sums;

    function automatic logic [Outputs*SumBits-1:0] sums_of(input logic [Inputs*InputBits-1:0] x);
      sums_of = '0;
      for (int i = 0; i < Inputs; i++) begin
        sums_of[i/Group*SumBits+:SumBits] += SumBits'(x[i*InputBits+:InputBits]);
      end
    endfunction

    if (level == 0) begin : g_first
      assign terms = terms_i;
    end else begin : g_later
      assign terms = g_level[level-1].sums;
    end

    if (Stages == 0) begin : g_logic
      assign sums = sums_of(terms);
    end else begin : g_register
      always_ff @(posedge clk_i) if (valid_i[level]) sums <= sums_of(terms);
    end
  end

  logic unused_inputs;
  assign unused_inputs = clk_i ^ valid_i[Stages];
  assign sum_o = g_level[Levels-1].sums;

endmodule
