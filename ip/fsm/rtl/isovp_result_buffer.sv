// The results that are on their way to the RAM. An operation takes an entry when it issues, and the
// entry's number is its tag. The entries serve as the scoreboard, and hold the results that wait
// for the write port. Of the results that are there, the one that issued first is written.
module isovp_result_buffer (
    input logic clk_i,
    input logic rst_i,

    // Whether one of three slots has a result on its way.
    input  logic [isovp_cfg::SlotBits-1:0] d_slot_i,
    input  logic [isovp_cfg::SlotBits-1:0] a_slot_i,
    input  logic [isovp_cfg::SlotBits-1:0] b_slot_i,
    output logic                           pending_o,

    input  logic                             take_i,    // for a result that goes to d_slot_i
    input  logic [isovp_cfg::SerialBits-1:0] serial_i,  // of its command
    output logic                             has_room_o,
    output logic [   isovp_cfg::TagBits-1:0] tag_o,

    input logic [                       isovp_cfg::ResultPorts-1:0] done_i,
    input logic [    isovp_cfg::ResultPorts*isovp_cfg::TagBits-1:0] tag_i,
    input logic [isovp_cfg::ResultPorts*isovp_cfg::ElementBits-1:0] y_i,

    output logic                              write_o,
    output logic [   isovp_cfg::SlotBits-1:0] write_slot_o,
    output logic [isovp_cfg::ElementBits-1:0] write_data_o,

    output logic                             empty_o,
    output logic [isovp_cfg::SerialBits-1:0] oldest_serial_o
);

  localparam int Entries = isovp_cfg::Results;
  localparam int Ports = isovp_cfg::ResultPorts;
  localparam int Width = isovp_cfg::ElementBits;
  localparam int TagBits = isovp_cfg::TagBits;
  localparam int SlotBits = isovp_cfg::SlotBits;
  localparam int SerialBits = isovp_cfg::SerialBits;

  logic [Entries-1:0] used_q, waiting_q;
  logic [Entries-1:0] arriving, present, written, oldest, matches_slot, free, taken;
  logic [TagBits-1:0] written_tag, oldest_tag;

  logic [  SlotBits-1:0] slot_q  [Entries];
  logic [SerialBits-1:0] serial_q[Entries];
  logic [     Width-1:0] value_q [Entries];

  always_comb begin
    arriving = '0;
    for (int port = 0; port < Ports; port++) begin
      if (done_i[port]) arriving |= Entries'(1) << tag_i[port*TagBits+:TagBits];
    end
  end

  assign present = waiting_q | arriving;
  assign free = ~used_q | written;
  assign taken = take_i ? free & -free : '0;

  for (genvar i = 0; i < Entries; i++) begin : g_entry
    logic [Entries-1:0] older_q;  // the entries that were taken before this one

    always_ff @(posedge clk_i) older_q <= (taken[i] ? used_q : older_q) & ~written;

    assign written[i] = present[i] && (older_q & present) == 0;
    assign oldest[i] = used_q[i] && older_q == 0;
    assign matches_slot[i] = slot_q[i] == d_slot_i || slot_q[i] == a_slot_i || slot_q[i] == b_slot_i;
  end

  function automatic logic [TagBits-1:0] lowest(input logic [Entries-1:0] flags);
    lowest = '0;
    for (int i = Entries - 1; i >= 0; i--) if (flags[i]) lowest = TagBits'(i);
  endfunction

  assign tag_o = lowest(free);
  assign written_tag = lowest(written);
  assign oldest_tag = lowest(oldest);

  assign pending_o = (used_q & matches_slot) != 0;
  assign has_room_o = free != 0;
  assign empty_o = used_q == 0;
  assign oldest_serial_o = serial_q[oldest_tag];
  assign write_o = present != 0;
  assign write_slot_o = slot_q[written_tag];

  always_comb begin
    write_data_o = value_q[written_tag];
    for (int port = 0; port < Ports; port++) begin
      if (done_i[port] && tag_i[port*TagBits+:TagBits] == written_tag) begin
        write_data_o = y_i[port*Width+:Width];
      end
    end
  end

  always_ff @(posedge clk_i) begin
    used_q <= rst_i ? '0 : used_q & ~written | taken;
    waiting_q <= rst_i ? '0 : present & ~written;
    if (take_i) begin
      slot_q[tag_o]   <= d_slot_i;
      serial_q[tag_o] <= serial_i;
    end
    for (int port = 0; port < Ports; port++) begin
      if (done_i[port] && tag_i[port*TagBits+:TagBits] != written_tag) begin
        value_q[tag_i[port*TagBits+:TagBits]] <= y_i[port*Width+:Width];
      end
    end
  end

endmodule
