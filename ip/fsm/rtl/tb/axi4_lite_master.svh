// The part of isovp_replay that drives AXI4-Lite. If cycles are not checked, it delays each of the
// channels at random, and lets reads of the register ID compete with the writes.
localparam int BusBits = 32;

logic awvalid, awready, wvalid, wready, bvalid, bready, arvalid, arready, rvalid, rready;
logic [1:0] bresp, rresp;
logic [31:0] rdata;

logic [3:0] luck;
logic address_shown, address_taken, data_shown, data_taken;
logic reads_id, write_taken, read_taken;

// The accesses whose responses are still to come, in their order.
typedef enum logic [1:0] {Write, Read, ReadOfId} open_t;
open_t open_accesses[4];
logic [1:0] oldest, newest;
logic takes_response;

assign awvalid = request && writes && !address_taken && (checks_cycles || luck[0] || address_shown);
assign wvalid = request && writes && !data_taken && (checks_cycles || luck[1] || data_shown);
assign arvalid = reads_id || (request && !writes);
assign write_taken = (address_taken || (awvalid && awready)) && (data_taken || (wvalid && wready));
assign read_taken = arvalid && arready;
assign taken = write_taken || (read_taken && !reads_id);

assign takes_response = oldest != newest && (checks_cycles || luck[3:2] == 0);
assign bready = takes_response && open_accesses[oldest] == Write;
assign rready = takes_response && open_accesses[oldest] != Write;
assign answers = (bvalid && bready) || (rvalid && rready && open_accesses[oldest] == Read);
assign refuses = (bready ? bresp : rresp) != 2'b00;
assign read = {2{rdata}};
assign has_result = u_design.u_port.u_coprocessor.trace_write_o;

always_ff @(posedge clk) begin
  if (rst) begin
    {luck, address_shown, address_taken, data_shown, data_taken, reads_id, oldest, newest} <= '0;
  end else begin
    luck <= 4'($urandom);
    {address_shown, data_shown} <= {awvalid && !awready, wvalid && !wready};
    address_taken <= !write_taken && (address_taken || (awvalid && awready));
    data_taken <= !write_taken && (data_taken || (wvalid && wready));
    reads_id <= reads_id ? !arready : !checks_cycles && request && writes && luck[2:1] == 0;

    if (write_taken) open_accesses[newest] <= Write;
    if (read_taken) open_accesses[newest+2'(write_taken)] <= reads_id ? ReadOfId : Read;
    newest <= newest + 2'(write_taken) + 2'(read_taken);
    oldest <= oldest + 2'((bvalid && bready) || (rvalid && rready));

    if (oldest == newest && (bvalid || rvalid)) $fatal(1, "there is a response without an access");
    if (rvalid && rready && open_accesses[oldest] == ReadOfId && {rresp, rdata} != 34'h564f5349) begin
      $fatal(1, "a read of ID beside a write gives %h", rdata);
    end
  end
end

isovp_axi4_lite u_design (
    .aclk         (clk),
    .aresetn      (!rst),
    .s_axi_awvalid(awvalid),
    .s_axi_awready(awready),
    .s_axi_awaddr (awvalid ? address[`ISOVP_ADDRESS_BITS-1:0] : '1),
    .s_axi_awprot (3'b000),
    .s_axi_wvalid (wvalid),
    .s_axi_wready (wready),
    .s_axi_wdata  (wvalid ? written[32*address[2]+:32] : '1),
    .s_axi_wstrb  (lanes[4*address[2]+:4]),
    .s_axi_bvalid (bvalid),
    .s_axi_bready (bready),
    .s_axi_bresp  (bresp),
    .s_axi_arvalid(arvalid),
    .s_axi_arready(arready),
    .s_axi_araddr (reads_id ? '0 : address[`ISOVP_ADDRESS_BITS-1:0]),
    .s_axi_arprot (3'b000),
    .s_axi_rvalid (rvalid),
    .s_axi_rready (rready),
    .s_axi_rdata  (rdata),
    .s_axi_rresp  (rresp),
    .irq
);
