// The part of isovp_replay that drives APB.
localparam int BusBits = 32;

logic penable, pready;
logic [31:0] prdata;

always_ff @(posedge clk) penable <= request && !taken;

isovp_apb u_design (
    .pclk   (clk),
    .presetn(!rst),
    .psel   (request),
    .penable,
    .pwrite (writes),
    .paddr  ({address[`ISOVP_ADDRESS_BITS-1:2], 2'b00}),
    .pprot  (3'b000),
    .pstrb  (writes ? lanes[4*address[2]+:4] : 4'h0),
    .pwdata (written[32*address[2]+:32]),
    .prdata,
    .pready,
    .pslverr(refuses),
    .irq
);

assign taken = penable && pready;
assign answers = taken;
assign read = {2{prdata}};
assign has_result = u_design.u_port.u_coprocessor.trace_write_o;
