// Stands between the field ALU and a multiplier of the user's own. The ALU has the operands only in
// the cycle of `start_i`, and needs the result exactly Latency cycles later. The multiplier has its
// operands until the next product's replace them, and may have any of the handshakes.
module isovp_handshake #(
    parameter int   Width    = 64,
    parameter int   Latency  = 1,
    parameter int   Interval = 1,
    // Whether a result may come early, and then waits in a register. Products must not overlap then.
    parameter logic Pads     = 1'b0
) (
    input logic clk_i,
    input logic rst_i,

    input  logic             start_i,
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    output logic             done_o,
    output logic [Width-1:0] y_o,

    // The multiplier's side. Tie `takes_i` or `has_result_i` high if it has no such output.
    output logic             offers_o,      // from the start until it takes the operands
    input  logic             takes_i,
    output logic             runs_o,        // from the cycle after the start, through that of `done_o`
    output logic [Width-1:0] a_o,
    output logic [Width-1:0] b_o,
    input  logic             has_result_i,
    input  logic [Width-1:0] y_i
);

  logic operand_clock, operand_enable, offers_q;
  logic [Width-1:0] a_q, b_q;

  isovp_clock_gate u_operand_gate (
      .clk_i,
      .enable_i(start_i),
      .clk_o   (operand_clock),
      .enable_o(operand_enable)
  );

  always_ff @(posedge operand_clock) if (operand_enable) {a_q, b_q} <= {a_i, b_i};

  assign {a_o, b_o} = start_i ? {a_i, b_i} : {a_q, b_q};
  assign offers_o   = !rst_i && (start_i || offers_q);

  always_ff @(posedge clk_i) begin
    offers_q <= offers_o && !takes_i;
    runs_o   <= !rst_i && (start_i || (runs_o && !done_o));
  end

  if (Interval < Latency) begin : g_overlapped
    logic [Latency-1:0] started_q;  // bit i: a product started i + 1 cycles ago

    always_ff @(posedge clk_i) started_q <= rst_i ? '0 : {started_q[Latency-2:0], start_i};
    assign done_o = started_q[Latency-1];
  end else begin : g_in_turn
    localparam int TimerBits = $clog2(Latency + 1);
    logic [TimerBits-1:0] left_q;

    always_ff @(posedge clk_i) begin
      left_q <= rst_i ? '0 : start_i ? TimerBits'(Latency) : left_q - TimerBits'(left_q != 0);
    end
    assign done_o = left_q == 1;
  end

  logic is_late;

  if (Pads) begin : g_padded
    logic awaits_q, result_clock, result_enable;

    isovp_clock_gate u_result_gate (
        .clk_i,
        .enable_i(awaits_q && has_result_i),
        .clk_o   (result_clock),
        .enable_o(result_enable)
    );

    always_ff @(posedge clk_i) awaits_q <= (offers_o && takes_i) || (awaits_q && !has_result_i && !rst_i);
    always_ff @(posedge result_clock) if (result_enable) y_o <= y_i;
    assign is_late = done_o && (awaits_q || offers_q);
  end else begin : g_direct
    assign y_o = y_i;
    assign is_late = offers_q || (done_o && !has_result_i && !start_i);
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (is_late && !rst_i) $fatal(1, "the multiplier has no result after %0d cycles; raise multiplier.max_latency", Latency);
  end
`endif

endmodule
