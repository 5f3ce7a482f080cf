// The product of an element and a signed integer of 32 bits, by doubling and adding from the top
// bit down. It must be done in ScaleLatency cycles, so it takes several bits in each.
module isovp_scaler (
    input  logic                              clk_i,
    input  logic                              rst_i,
    input  logic                              start_i,
    input  logic [isovp_cfg::ElementBits-1:0] a_i,
    input  logic [                      31:0] factor_i,
    output logic                              busy_o,
    output logic                              done_o,
    output logic [isovp_cfg::ElementBits-1:0] y_o
);

  localparam int Width = isovp_cfg::ElementBits;
  localparam int Latency = isovp_cfg::ScaleLatency;
  localparam int BitsPerCycle = (32 + Latency - 1) / Latency;
  localparam int Rounds = (32 + BitsPerCycle - 1) / BitsPerCycle;
  localparam int FactorBits = Rounds * BitsPerCycle;
  localparam int TimerBits = $clog2(Latency + 1);

  logic [ TimerBits-1:0] timer_q;  // the cycles since the start; 0 when idle
  logic [     Width-1:0] a_q;
  logic [FactorBits-1:0] factor_q;

  logic                  working;
  logic [     Width-1:0] a;
  logic [FactorBits-1:0] factor;
  logic [       Width:0] sum;

  assign done_o  = timer_q == TimerBits'(Latency);
  assign busy_o  = timer_q != 0 && !done_o;
  assign working = start_i || (timer_q != 0 && timer_q < TimerBits'(Rounds));

  always_comb begin
    a = a_q;
    factor = factor_q;
    sum = {1'b0, y_o};
    if (start_i) begin
      // In two's complement, the bits above a negative factor stand for -1.
      a = a_i;
      factor = FactorBits'($signed(factor_i));
      sum = factor_i[31] && a_i != 0 ? {1'b0, isovp_cfg::Bound - a_i} : '0;
    end
    if (working) begin
      for (int i = 1; i <= BitsPerCycle; i++) begin
        sum = sum << 1;
        if (sum >= {1'b0, isovp_cfg::Bound}) sum -= {1'b0, isovp_cfg::Bound};
        if (factor[FactorBits-i]) sum += {1'b0, a};
        if (sum >= {1'b0, isovp_cfg::Bound}) sum -= {1'b0, isovp_cfg::Bound};
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) timer_q <= '0;
    else if (start_i) timer_q <= 1;
    else timer_q <= busy_o ? timer_q + 1'b1 : '0;

    if (working) begin
      a_q <= a;
      factor_q <= factor << BitsPerCycle;
      y_o <= sum[Width-1:0];
    end
  end

endmodule
