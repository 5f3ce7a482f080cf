// It takes the place of isovp_multiplier.sv. The file fault.hex chooses what it does wrong, so that
// the tests compile only once.
module isovp_multiplier (
    input  logic                              clk_i,
    input  logic                              rst_i,
    input  logic                              late_i,
    input  logic                              book_i,
    output logic                              ready_o,
    input  logic                              start_i,
    input  logic [isovp_cfg::ElementBits-1:0] a_i,
    input  logic [isovp_cfg::ElementBits-1:0] b_i,
    output logic                              done_o,
    output logic [isovp_cfg::ElementBits-1:0] y_o
);

  localparam logic [3:0] Late = 1, Silent = 2, Unreduced = 3, Fatal = 4, Corner = 5;

  logic [3:0] fault[1];
  initial $readmemh("fault.hex", fault);

  logic done, done_q, cornered_q;
  logic [isovp_cfg::ElementBits-1:0] y, y_q;

  `ISOVP_MULTIPLIER u_kind (
      .*,
      .done_o(done),
      .y_o   (y)
  );

  always_ff @(posedge clk_i) begin
    {done_q, y_q} <= {done, y};
    if (rst_i) cornered_q <= 1'b0;
    else if (start_i && a_i == isovp_cfg::Prime - 1 && b_i == a_i) cornered_q <= 1'b1;
    if (fault[0] == Fatal && done) $fatal(1, "a planted assertion");
  end

  assign done_o = fault[0] == Late ? done_q : done && fault[0] != Silent;
  assign y_o = fault[0] == Late ? y_q : fault[0] == Unreduced || fault[0] == Corner && cornered_q ?
      y + isovp_cfg::Prime : y;

endmodule
