// The design as an APB4 completer of 32 bits. `presetn` is synchronous. For APB3, tie `pstrb` high.
//
// The request starts in the setup phase, so a transfer takes no longer than on Wishbone. An access
// that the design refuses ends with `pslverr`.
`include "isovp_system.svh"

module isovp_apb (
    input logic pclk,
    input logic presetn,

    input  logic                           psel,
    input  logic                           penable,
    input  logic                           pwrite,
    input  logic [`ISOVP_ADDRESS_BITS-1:0] paddr,
    input  logic [                    2:0] pprot,
    input  logic [                    3:0] pstrb,
    input  logic [                   31:0] pwdata,
    output logic [                   31:0] prdata,
    output logic                           pready,
    output logic                           pslverr,

    output logic irq
);

  // No answer comes in a request's first cycle, which is the only one without `penable`.
  logic unused_inputs;
  assign unused_inputs = ^{penable, pprot, paddr[1:0]};

  isovp_word_port u_port (
      .clk_i    (pclk),
      .rst_i    (!presetn),
      .request_i(psel),
      .write_i  (pwrite),
      .address_i(paddr[`ISOVP_ADDRESS_BITS-1:2]),
      .strobes_i(pstrb),
      .data_i   (pwdata),
      .done_o   (pready),
      .error_o  (pslverr),
      .data_o   (prdata),
      .irq_o    (irq)
  );

endmodule
