// What the bus wrappers share: the coprocessor, and the Keccak unit if the design has one, behind
// one port of 32 bits. A request stays until `done_o`, which never comes in its first cycle.
`include "isovp_system.svh"

module isovp_word_port (
    input logic clk_i,
    input logic rst_i,

    input  logic                           request_i,
    input  logic                           write_i,
    input  logic [`ISOVP_ADDRESS_BITS-1:2] address_i,
    input  logic [                    3:0] strobes_i,  // a read takes the whole word
    input  logic [                   31:0] data_i,
    output logic                           done_o,
    output logic                           error_o,
    output logic [                   31:0] data_o,
    output logic                           irq_o
);

  logic [3:0] lanes;
  logic to_coprocessor, acknowledges, refuses;
  logic [63:0] both_words;
  logic [31:0] word;

  logic unused_busy, unused_write;
  logic [11:0] unused_slot;
  logic [isovp_cfg::ElementBits-1:0] unused_data;

  assign lanes = write_i ? strobes_i : 4'hf;
  assign word  = address_i[2] ? both_words[63:32] : both_words[31:0];

  isovp_coprocessor u_coprocessor (
      .clk_i,
      .rst_i,
      .wb_cyc_i     (to_coprocessor),
      .wb_stb_i     (to_coprocessor),
      .wb_we_i      (write_i),
      .wb_adr_i     (address_i[21:3]),
      .wb_sel_i     (address_i[2] ? {lanes, 4'h0} : {4'h0, lanes}),
      .wb_dat_i     ({data_i, data_i}),
      .wb_dat_o     (both_words),
      .wb_ack_o     (acknowledges),
      .wb_err_o     (refuses),
      .irq_o,
      .trace_busy_o (unused_busy),
      .trace_write_o(unused_write),
      .trace_slot_o (unused_slot),
      .trace_data_o (unused_data)
  );

`ifdef ISOVP_KECCAK_ROUNDS
  logic to_keccak, keccak_acknowledges, keccak_refuses, unmapped_q;
  logic [31:0] keccak_word;

  assign to_coprocessor = request_i && address_i[24:22] == 0;
  assign to_keccak = request_i && address_i[24:12] == 13'h1000;

  isovp_keccak u_keccak (
      .clk_i,
      .rst_i,
      .wb_cyc_i(to_keccak),
      .wb_stb_i(to_keccak),
      .wb_we_i (write_i),
      .wb_adr_i(address_i[11:2]),
      .wb_sel_i(lanes),
      .wb_dat_i(data_i),
      .wb_dat_o(keccak_word),
      .wb_ack_o(keccak_acknowledges),
      .wb_err_o(keccak_refuses)
  );

  always_ff @(posedge clk_i) begin
    unmapped_q <= !rst_i && request_i && !to_coprocessor && !to_keccak && !unmapped_q;
  end

  assign error_o = refuses || keccak_refuses || unmapped_q;
  assign done_o  = acknowledges || keccak_acknowledges || error_o;
  assign data_o  = keccak_acknowledges ? keccak_word : word;
`else
  assign to_coprocessor = request_i;
  assign error_o = refuses;
  assign done_o = acknowledges || refuses;
  assign data_o = word;
`endif

endmodule
