// The results that are on their way to the RAM. An operation takes an entry when it issues, and the
// entry's number is its tag. The entries serve as the scoreboard, and hold the results that wait
// for the write port. Of the results that are there, the one that issued first is written.
//
// A result can be written in the cycle in which it arrives, but with a single port only in the next.
// The sequencer then knows a cycle ahead when the port will be taken.
module isovp_result_buffer (
    input logic clk_i,
    input logic rst_i,

    // Whether one of three slots has a result on its way.
    input  logic [isovp_cfg::SlotBits-1:0] d_slot_i,
    input  logic [isovp_cfg::SlotBits-1:0] a_slot_i,
    input  logic [isovp_cfg::SlotBits-1:0] b_slot_i,
    output logic                           pending_o,

    input  logic                          take_i,      // for a result that goes to d_slot_i
    output logic                          has_room_o,
    output logic [isovp_cfg::TagBits-1:0] tag_o,

    input logic [                       isovp_cfg::ResultPorts-1:0] done_i,
    input logic [    isovp_cfg::ResultPorts*isovp_cfg::TagBits-1:0] tag_i,
    input logic [isovp_cfg::ResultPorts*isovp_cfg::ElementBits-1:0] y_i,

    output logic                              write_o,
    output logic [   isovp_cfg::SlotBits-1:0] write_slot_o,
    output logic [isovp_cfg::ElementBits-1:0] write_data_o,

    output logic waits_o,  // a result is left for the next cycle
    output logic empty_o
);

  localparam int Entries = isovp_cfg::Results;
  localparam int Ports = isovp_cfg::ResultPorts;
  localparam int Width = isovp_cfg::ElementBits;
  localparam int TagBits = isovp_cfg::TagBits;
  localparam int SlotBits = isovp_cfg::SlotBits;
  localparam int PortBits = $clog2(Ports);

  logic [Entries-1:0] used_q, waiting_q;
  logic [Entries-1:0] arriving, present, written, waiting, matches_slot, free, taken;
  logic [Entries*SlotBits-1:0] slots;
  logic [Entries*PortBits-1:0] ports;
  logic [Entries*Width-1:0] values;

  // The port at which each entry's result arrives, if it does.
  always_comb begin
    arriving = '0;
    ports = '0;
    for (int i = 0; i < Entries; i++) begin
      for (int port = 0; port < Ports; port++) begin
        if (done_i[port] && tag_i[port*TagBits+:TagBits] == TagBits'(i)) begin
          arriving[i] = 1'b1;
          ports[i*PortBits+:PortBits] = PortBits'(port);
        end
      end
    end
  end

  assign present = isovp_cfg::SinglePort ? waiting_q : waiting_q | arriving;
  assign waiting = (waiting_q | arriving) & ~written;
  assign free = ~used_q | written;
  assign taken = take_i ? free & -free : '0;

  function automatic logic [TagBits-1:0] lowest(input logic [Entries-1:0] flags);
    lowest = '0;
    for (int i = Entries - 1; i >= 0; i--) if (flags[i]) lowest = TagBits'(i);
  endfunction

  for (genvar i = 0; i < Entries; i++) begin : g_entry
    logic [Entries-1:0] older_q;  // the entries that were taken before this one
    logic [SlotBits-1:0] slot_q;
    logic [Width-1:0] value_d, value_q;
    logic value_clk, value_enable;

    always_ff @(posedge clk_i) begin
      older_q <= (taken[i] ? used_q : older_q) & ~written;
      if (taken[i]) slot_q <= d_slot_i;
    end

    isovp_clock_gate u_gate (
        .clk_i,
        .enable_i(arriving[i] && !written[i]),
        .clk_o   (value_clk),
        .enable_o(value_enable)
    );

    isovp_multiplexer #(
        .Inputs(Ports),
        .Width (Width)
    ) u_port (
        .number_i(ports[i*PortBits+:PortBits]),
        .data_i  (y_i),
        .data_o  (value_d)
    );

    always_ff @(posedge value_clk) if (value_enable) value_q <= value_d;

    assign written[i] = present[i] && (older_q & present) == 0;
    assign matches_slot[i] = slot_q == d_slot_i || slot_q == a_slot_i || slot_q == b_slot_i;
    assign slots[i*SlotBits+:SlotBits] = slot_q;
    assign values[i*Width+:Width] = value_q;
  end

  assign tag_o = lowest(free);
  assign pending_o = (used_q & matches_slot) != 0;
  assign has_room_o = free != 0;
  assign empty_o = used_q == 0;
  assign write_o = present != 0;
  assign waits_o = waiting != 0;

  // The RAM takes an entry's value, or else a result as it arrives.
  localparam int Sources = Entries + (isovp_cfg::SinglePort ? 0 : Ports);
  localparam int SourceBits = $clog2(Sources);

  logic [SourceBits-1:0] source;

  always_comb begin
    write_slot_o = '0;
    source = '0;
    for (int i = 0; i < Entries; i++) begin
      if (written[i]) begin
        write_slot_o |= slots[i*SlotBits+:SlotBits];
        source |= waiting_q[i] ? SourceBits'(i) : SourceBits'(Entries) + SourceBits'(ports[i*PortBits+:PortBits]);
      end
    end
  end

  isovp_multiplexer #(
      .Inputs(Sources),
      .Width (Width)
  ) u_source (
      .number_i(source),
      .data_i  ((Sources * Width)'({y_i, values})),
      .data_o  (write_data_o)
  );

  always_ff @(posedge clk_i) begin
    used_q <= rst_i ? '0 : used_q & ~written | taken;
    waiting_q <= rst_i ? '0 : waiting;
  end

endmodule
