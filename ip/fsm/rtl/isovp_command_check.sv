// Looks a command up, and checks its arguments, one in each cycle. An argument's range of slots is
// found in one cycle, and is compared with SLOT_COUNT and with the earlier ranges in the next.
module isovp_command_check (
    input logic clk_i,
    input logic rst_i,

    input  logic        command_i,
    input  logic [31:0] number_i,
    output logic [ 3:0] index_o,     // of the argument that it asks for; in the end, their number
    input  logic [31:0] argument_i,
    output logic        argument_o,  // it checks that argument in this cycle

    // The verdict stays until the command is taken.
    output logic                                 checked_o,
    output logic [                          2:0] error_o,
    output logic [isovp_cfg::RomAddressBits-1:0] address_o,
    input  logic                                 taken_i,

    output logic [15:0] usable_slots_o
);

  localparam int Arguments = isovp_pkg::Arguments;
  localparam int NumberBits = $clog2(isovp_cfg::Commands);
  localparam int Bits = isovp_cfg::SlotBits + 1;

  // The top bit tells whether a number is in use. For each argument, bit 15 tells whether the command
  // writes it, and the rest is its size in slots. An integer has bit 15 alone, and after the last
  // argument comes 0. `usable_slots` is SLOT_COUNT. These tables are small, and become gates.
  (* rom_style = "logic" *) logic [16*Arguments:0] parameters[isovp_cfg::Commands];
  (* rom_style = "logic" *) logic [31:0] addresses[isovp_cfg::Commands];
  logic [15:0] usable_slots[1];

  initial begin
    $readmemh("commands.hex", addresses);
    $readmemh("arguments.hex", parameters);
    $readmemh("slots.hex", usable_slots);
  end

  assign usable_slots_o = usable_slots[0];

  logic [31:0] address;
  logic [16*Arguments:0] declared;
  logic [14:0] size;
  logic known, written, unused_bits;

  assign address = addresses[number_i[NumberBits-1:0]];
  assign address_o = address[isovp_cfg::RomAddressBits-1:0];
  assign unused_bits = ^address;
  assign declared = parameters[number_i[NumberBits-1:0]];
  assign known = number_i < isovp_cfg::Commands && declared[16*Arguments];
  assign {written, size} = declared[16*index_o[2:0]+:16];

  assign argument_o = command_i && known && !index_o[3] && (written || size != 0);
  assign checked_o = command_i && !argument_o;

  // The ranges so far, the newest first: each one's first slot, and the one beyond its last.
  logic [Arguments-1:0] has_slots_q, written_q;
  logic [Arguments*Bits-1:0] firsts_q, ends_q;
  logic too_large_q, ranges_clk, ranges_enable;
  logic [15:0] beyond;

  assign beyond = 16'(argument_i[Bits-1:0]) + 16'(size);

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(argument_o),
      .clk_o   (ranges_clk),
      .enable_o(ranges_enable)
  );

  always_ff @(posedge ranges_clk) begin
    if (ranges_enable) begin
      written_q <= {written_q[Arguments-2:0], written};
      firsts_q <= {firsts_q[(Arguments-1)*Bits-1:0], argument_i[Bits-1:0]};
      ends_q <= {ends_q[(Arguments-1)*Bits-1:0], beyond[Bits-1:0]};
      too_large_q <= argument_i[31:Bits] != 0 || beyond[15:Bits] != 0;
    end
  end

  // The first mistake gives the code. A single operation's slots may overlap.
  logic [2:0] mistake, mistake_q;

  always_comb begin
    mistake = isovp_pkg::NoError;
    for (int i = 1; i < Arguments; i++) begin
      if (number_i >= isovp_pkg::FirstRoutine && has_slots_q[i] && (written_q[0] || written_q[i]) &&
          firsts_q[0+:Bits] < ends_q[i*Bits+:Bits] && firsts_q[i*Bits+:Bits] < ends_q[0+:Bits]) begin
        mistake = isovp_pkg::Overlap;
      end
    end
    if (too_large_q || ends_q[0+:Bits] > usable_slots_o[Bits-1:0]) mistake = isovp_pkg::BadSlot;
    if (mistake_q != isovp_pkg::NoError || !has_slots_q[0]) mistake = mistake_q;
  end

  assign error_o = known ? mistake : isovp_pkg::UnknownCommand;

  always_ff @(posedge clk_i) begin
    if (rst_i || taken_i) begin
      {index_o, has_slots_q} <= '0;
      mistake_q <= isovp_pkg::NoError;
    end else begin
      mistake_q <= mistake;
      if (argument_o) begin
        index_o <= index_o + 1'b1;
        has_slots_q <= {has_slots_q[Arguments-2:0], size != 0};
      end
    end
  end

endmodule
