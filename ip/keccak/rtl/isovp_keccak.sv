// The Keccak unit: the state of Keccak-f[1600] behind a Wishbone B4 slave of 32 bits. The reset is
// synchronous, needs two cycles, and clears the state.
//
// An access takes two cycles, from the first in which no permutation runs. The first reads a word of
// the state into a register. The second has the answer, and changes the state or starts the rounds.
`include "isovp_system.svh"

module isovp_keccak #(
    parameter int RoundsPerCycle = `ISOVP_KECCAK_ROUNDS  // a divisor of 24
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [11:2] wb_adr_i,
    input  logic [ 3:0] wb_sel_i,
    input  logic [31:0] wb_dat_i,
    output logic [31:0] wb_dat_o,
    output logic        wb_ack_o,
    output logic        wb_err_o
);

  localparam int Words = 50;

  // Algorithm 5 of FIPS 202: the shift register that gives each round the seven bits of its
  // constant. It also counts the rounds, since its 168 values differ.
  function automatic logic [7:0] shifted(input logic [7:0] value, input integer steps);
    integer i;
    shifted = value;
    for (i = 0; i < steps; i++) shifted = shifted << 1 ^ (shifted[7] ? 8'h71 : 8'h00);
  endfunction

  localparam logic [7:0] LastCycle = shifted(8'h01, 7 * (24 - RoundsPerCycle));

  logic [1599:0] state, permuted;
  logic [7:0] lfsr_q;
  logic running_q;

  // The bus.
  logic begins, is_command, is_state, writes_q, clears_q, starts_q;
  logic [31:0] mask, written;

  assign begins = wb_cyc_i && wb_stb_i && !wb_ack_o && !wb_err_o && !running_q && !rst_i;
  assign is_command = wb_adr_i[11:3] == 0 && wb_we_i && wb_sel_i == 4'hf;
  assign is_state = wb_adr_i[11:8] == 1 && wb_adr_i[7:2] < 6'(Words);
  assign mask = {{8{wb_sel_i[3]}}, {8{wb_sel_i[2]}}, {8{wb_sel_i[1]}}, {8{wb_sel_i[0]}}};
  assign written = clears_q ? '0 : wb_dat_o ^ wb_dat_i & mask;

  always_ff @(posedge clk_i) begin
    wb_ack_o  <= begins && (is_command || is_state);
    wb_err_o  <= begins && !is_command && !is_state;
    writes_q  <= begins && is_state && wb_we_i;
    clears_q  <= rst_i || (begins && is_command && !wb_adr_i[2]);
    starts_q  <= begins && is_command && wb_adr_i[2];
    running_q <= !rst_i && (starts_q || (running_q && lfsr_q != LastCycle));
    lfsr_q    <= running_q ? shifted(lfsr_q, 7 * RoundsPerCycle) : 8'h01;
  end

  logic read_clock, read_enable;

  isovp_clock_gate u_read_gate (
      .clk_i,
      .enable_i(begins && is_state),
      .clk_o   (read_clock),
      .enable_o(read_enable)
  );

  always_ff @(posedge read_clock) if (read_enable) wb_dat_o <= state[32*wb_adr_i[7:2]+:32];

  // The rounds.
  for (genvar round = 0; round < RoundsPerCycle; round++) begin : g_round
    logic [1599:0] operand, result;
    logic [6:0] constant;

    if (round == 0) begin : g_first
      assign operand = state;
    end else begin : g_later
      assign operand = g_round[round-1].result;
    end

    for (genvar j = 0; j < 7; j++) begin : g_constant
      assign constant[j] = 1'(shifted(lfsr_q, 7 * round + j));
    end

    isovp_keccak_round u_round (
        .state_i   (operand),
        .constant_i(constant),
        .state_o   (result)
    );
  end

  assign permuted = g_round[RoundsPerCycle-1].result;

  // The state. Each word has a clock of its own, so that a write clocks only that word.
  for (genvar i = 0; i < Words; i++) begin : g_word
    logic clock, enable;
    logic [31:0] word_q;

    isovp_clock_gate u_gate (
        .clk_i,
        .enable_i(running_q || clears_q || (writes_q && wb_adr_i[7:2] == 6'(i))),
        .clk_o   (clock),
        .enable_o(enable)
    );

    always_ff @(posedge clock) if (enable) word_q <= running_q ? permuted[32*i+:32] : written;

    assign state[32*i+:32] = word_q;
  end

endmodule
