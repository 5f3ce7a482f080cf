// The design as an AXI4-Lite subordinate of 32 bits. `aresetn` is synchronous.
//
// It serves one access at a time, and reads and writes take turns if both wait. An address and its
// data stay on the bus until the design has taken them, and the response follows in the next cycle:
// SLVERR if the design refuses the access. No output depends on an input of the same cycle.
`include "isovp_system.svh"

module isovp_axi4_lite (
    input logic aclk,
    input logic aresetn,

    input  logic                           s_axi_awvalid,
    output logic                           s_axi_awready,
    input  logic [`ISOVP_ADDRESS_BITS-1:0] s_axi_awaddr,
    input  logic [                    2:0] s_axi_awprot,

    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,

    output logic       s_axi_bvalid,
    input  logic       s_axi_bready,
    output logic [1:0] s_axi_bresp,

    input  logic                           s_axi_arvalid,
    output logic                           s_axi_arready,
    input  logic [`ISOVP_ADDRESS_BITS-1:0] s_axi_araddr,
    input  logic [                    2:0] s_axi_arprot,

    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,

    output logic irq
);

  localparam logic [1:0] Okay = 2'b00;
  localparam logic [1:0] SlaveError = 2'b10;

  logic serving_q;  // an access began in an earlier cycle, and has not ended
  logic writing_q;  // of that access, or else of the last one
  logic can_write, can_read, request, writing, done, error;
  logic [`ISOVP_ADDRESS_BITS-1:0] address;
  logic [31:0] data;

  logic unused_inputs;
  assign unused_inputs = ^{s_axi_awprot, s_axi_arprot, address[1:0]};

  // An access begins only if its response will find its channel free.
  assign can_write = s_axi_awvalid && s_axi_wvalid && (!s_axi_bvalid || s_axi_bready);
  assign can_read = s_axi_arvalid && (!s_axi_rvalid || s_axi_rready);
  assign request = serving_q || can_write || can_read;
  assign writing = serving_q ? writing_q : can_write && !(can_read && writing_q);
  assign address = writing ? s_axi_awaddr : s_axi_araddr;

  isovp_word_port u_port (
      .clk_i    (aclk),
      .rst_i    (!aresetn),
      .request_i(request),
      .write_i  (writing),
      .address_i(address[`ISOVP_ADDRESS_BITS-1:2]),
      .strobes_i(s_axi_wstrb),
      .data_i   (s_axi_wdata),
      .done_o   (done),
      .error_o  (error),
      .data_o   (data),
      .irq_o    (irq)
  );

  assign s_axi_awready = done && writing_q;
  assign s_axi_wready  = s_axi_awready;
  assign s_axi_arready = done && !writing_q;

  always_ff @(posedge aclk) begin
    if (!aresetn) begin
      {serving_q, writing_q, s_axi_bvalid, s_axi_rvalid} <= '0;
    end else begin
      serving_q <= request && !done;
      if (request) writing_q <= writing;
      s_axi_bvalid <= s_axi_awready || (s_axi_bvalid && !s_axi_bready);
      s_axi_rvalid <= s_axi_arready || (s_axi_rvalid && !s_axi_rready);
    end
    if (s_axi_awready) s_axi_bresp <= error ? SlaveError : Okay;
    if (s_axi_arready) s_axi_rresp <= error ? SlaveError : Okay;
    if (s_axi_arready) s_axi_rdata <= error ? '0 : data;
  end

endmodule
