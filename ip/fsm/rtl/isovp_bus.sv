// The Wishbone B4 slave, with registers in both directions. An access is on the bus for a cycle,
// is served from the next, and is acknowledged in the cycle after its answer. It cannot be withdrawn.
module isovp_bus (
    input logic clk_i,
    input logic rst_i,

    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [21:3] wb_adr_i,
    input  logic [ 7:0] wb_sel_i,
    input  logic [63:0] wb_dat_i,
    output logic [63:0] wb_dat_o,
    output logic        wb_ack_o,
    output logic        wb_err_o,

    // The request stays up to the cycle of its answer.
    output logic        request_o,
    output logic        writes_o,
    output logic [21:3] address_o,
    output logic [ 7:0] lanes_o,
    output logic [63:0] data_o,
    input  logic        answer_i,
    input  logic        refuses_i,
    input  logic [63:0] data_i
);

  logic accept, request_clk, request_enable, answer_clk, answer_enable;

  assign accept = wb_cyc_i && wb_stb_i && !request_o && !wb_ack_o && !wb_err_o;

  always_ff @(posedge clk_i) begin
    request_o <= !rst_i && (accept || (request_o && !answer_i));
    wb_ack_o  <= !rst_i && answer_i && !refuses_i;
    wb_err_o  <= !rst_i && answer_i && refuses_i;
  end

  isovp_clock_gate u_request_gate (
      .clk_i,
      .enable_i(accept),
      .clk_o   (request_clk),
      .enable_o(request_enable)
  );

  always_ff @(posedge request_clk) begin
    if (request_enable) {writes_o, address_o, lanes_o, data_o} <= {wb_we_i, wb_adr_i, wb_sel_i, wb_dat_i};
  end

  isovp_clock_gate u_answer_gate (
      .clk_i,
      .enable_i(answer_i && !writes_o),
      .clk_o   (answer_clk),
      .enable_o(answer_enable)
  );

  always_ff @(posedge answer_clk) if (answer_enable) wb_dat_o <= data_i;

endmodule
