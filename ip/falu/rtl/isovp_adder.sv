// An adder of the field ALU: sums and differences modulo `Bound`, zero tests, moves, and products
// with an integer. These have different latencies and can end in the same cycle, so each has a
// result port: 0 for moves, 1 for products, and from 2 up for sums.
module isovp_adder (
    input logic clk_i,
    input logic rst_i,

    input  logic                              start_i,
    input  logic [                       7:0] opcode_i,
    input  logic [                      31:0] c_i,
    input  logic [    isovp_cfg::TagBits-1:0] tag_i,
    input  logic [isovp_cfg::ElementBits-1:0] a_i,
    input  logic [isovp_cfg::ElementBits-1:0] b_i,
    output logic                              busy_o,

    output logic [                       isovp_cfg::AdderPorts-1:0] done_o,
    output logic [    isovp_cfg::AdderPorts*isovp_cfg::TagBits-1:0] tag_o,
    output logic [isovp_cfg::AdderPorts*isovp_cfg::ElementBits-1:0] y_o,

    output logic tested_o,
    output logic is_zero_o
);

  localparam int Width = isovp_cfg::ElementBits;
  localparam int TagBits = isovp_cfg::TagBits;
  localparam int Latency = isovp_cfg::AddLatency;
  localparam int ExtraBits = $clog2(isovp_cfg::SumPorts + 1);

  logic start_sum, start_scale, start_test, start_move;
  assign start_sum = start_i && (opcode_i == isovp_pkg::OpAdd || opcode_i == isovp_pkg::OpSub);
  assign start_scale = start_i && opcode_i == isovp_pkg::OpScale;
  assign start_test = start_i && opcode_i == isovp_pkg::OpIsZero;
  assign start_move = start_i && !start_sum && !start_scale && !start_test;

  // Copies, selections and constants.
  isovp_delay #(
      .Width(TagBits + Width)
  ) u_move (
      .clk_i,
      .rst_i,
      .valid_i(start_move),
      .data_i ({tag_i, opcode_i == isovp_pkg::OpSelect && c_i != 0 ? b_i : a_i}),
      .valid_o(done_o[0]),
      .data_o ({tag_o[0+:TagBits], y_o[0+:Width]})
  );

  // Products with an integer.
  logic [TagBits-1:0] scale_tag_q;
  always_ff @(posedge clk_i) if (start_scale) scale_tag_q <= tag_i;
  assign tag_o[TagBits+:TagBits] = scale_tag_q;

  isovp_scaler u_scaler (
      .clk_i,
      .rst_i,
      .start_i (start_scale),
      .a_i,
      .factor_i(c_i),
      .busy_o,
      .done_o  (done_o[1]),
      .y_o     (y_o[Width+:Width])
  );

  // Zero tests.
  logic [Width-1:0] reduced;

  isovp_reduce u_reduce (
      .enable_i(start_test),
      .value_i (a_i),
      .value_o (reduced)
  );

  isovp_delay #(
      .Cycles(Latency)
  ) u_test (
      .clk_i,
      .rst_i,
      .valid_i(start_test),
      .data_i (reduced == 0),
      .valid_o(tested_o),
      .data_o (is_zero_o)
  );

  // Sums and differences. The first stage adds, and the second corrects; with a latency of 1 they
  // share the cycle.
  logic [Width:0] raw_d, raw;
  logic raw_valid, subtracts, corrects;
  logic [TagBits-1:0] raw_tag;

  always_comb begin
    raw_d = '0;
    if (start_sum) begin
      raw_d = opcode_i == isovp_pkg::OpSub ? {1'b0, a_i} - {1'b0, b_i} : {1'b0, a_i} + {1'b0, b_i};
    end
  end

  isovp_delay #(
      .Width (1 + TagBits + Width + 1),
      .Cycles(Latency > 1 ? 1 : 0)
  ) u_raw (
      .clk_i,
      .rst_i,
      .valid_i(start_sum),
      .data_i ({opcode_i == isovp_pkg::OpSub, tag_i, raw_d}),
      .valid_o(raw_valid),
      .data_o ({subtracts, raw_tag, raw})
  );

  logic [    Width-1:0] corrected;
  logic [ExtraBits-1:0] extra_cycles;

  always_comb begin
    corrects  = 1'b0;
    corrected = raw[Width-1:0];
    if (raw_valid) corrects = subtracts ? raw[Width] : raw >= {1'b0, isovp_cfg::Bound};
    if (corrects) corrected = subtracts ? corrected + isovp_cfg::Bound : corrected - isovp_cfg::Bound;
    extra_cycles = (subtracts ? ExtraBits'(isovp_cfg::SubtractExtra) : '0) +
        (corrects ? ExtraBits'(isovp_cfg::CorrectionExtra) : '0);
  end

  // A sum leaves the pipeline at the port that has its number of extra cycles.
  for (genvar i = 0; i < isovp_cfg::SumPorts; i++) begin : g_port
    logic valid_in, valid;
    logic [ExtraBits+TagBits+Width-1:0] sum_in, sum;

    if (i == 0) begin : g_first
      assign valid_in = raw_valid;
      assign sum_in   = {extra_cycles, raw_tag, corrected};
    end else begin : g_later
      assign valid_in = g_port[i-1].valid;
      assign sum_in   = g_port[i-1].sum;
    end

    isovp_delay #(
        .Width (ExtraBits + TagBits + Width),
        .Cycles(i == 0 && Latency > 1 ? Latency - 1 : 1)
    ) u_stages (
        .clk_i,
        .rst_i,
        .valid_i(valid_in),
        .data_i (sum_in),
        .valid_o(valid),
        .data_o (sum)
    );

    assign done_o[2+i] = valid && sum[TagBits+Width+:ExtraBits] == ExtraBits'(i);
    assign tag_o[(2+i)*TagBits+:TagBits] = sum[Width+:TagBits];
    assign y_o[(2+i)*Width+:Width] = sum[Width-1:0];
  end

endmodule
