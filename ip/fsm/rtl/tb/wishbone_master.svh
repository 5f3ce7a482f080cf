// The part of isovp_replay that drives Wishbone.
localparam int BusBits = 64;

logic to_coprocessor, acknowledges, coprocessor_refuses, unused_busy;
logic [63:0] coprocessor_data;
logic [11:0] unused_slot;
logic [isovp_cfg::ElementBits-1:0] unused_data;

assign to_coprocessor = request && !address[24];

isovp_coprocessor u_coprocessor (
    .clk_i        (clk),
    .rst_i        (rst),
    .wb_cyc_i     (to_coprocessor),
    .wb_stb_i     (to_coprocessor),
    .wb_we_i      (writes),
    .wb_adr_i     (address[21:3]),
    .wb_sel_i     (lanes),
    .wb_dat_i     (written),
    .wb_dat_o     (coprocessor_data),
    .wb_ack_o     (acknowledges),
    .wb_err_o     (coprocessor_refuses),
    .irq_o        (irq),
    .trace_busy_o (unused_busy),
    .trace_write_o(has_result),
    .trace_slot_o (unused_slot),
    .trace_data_o (unused_data)
);

`ifdef ISOVP_KECCAK_ROUNDS
logic keccak_acknowledges, keccak_refuses;
logic [31:0] keccak_data;

isovp_keccak u_keccak (
    .clk_i   (clk),
    .rst_i   (rst),
    .wb_cyc_i(request && address[24]),
    .wb_stb_i(request && address[24]),
    .wb_we_i (writes),
    .wb_adr_i(address[11:2]),
    .wb_sel_i(lanes[4*address[2]+:4]),
    .wb_dat_i(written[32*address[2]+:32]),
    .wb_dat_o(keccak_data),
    .wb_ack_o(keccak_acknowledges),
    .wb_err_o(keccak_refuses)
);

assign refuses = coprocessor_refuses || keccak_refuses;
assign taken = acknowledges || keccak_acknowledges || refuses;
assign read = keccak_acknowledges ? {2{keccak_data}} : coprocessor_data;
`else
assign refuses = coprocessor_refuses;
assign taken = acknowledges || refuses;
assign read = coprocessor_data;
`endif

assign answers = taken;
