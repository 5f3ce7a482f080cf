// Looks a command up, and checks its arguments, all within the cycle.
module isovp_command_table (
    input  logic                                 valid_i,
    input  logic [                         31:0] number_i,
    input  logic [  32*isovp_pkg::Arguments-1:0] arguments_i,
    input  logic                                 queue_full_i,
    output logic [isovp_cfg::RomAddressBits-1:0] address_o,
    output logic [  16*isovp_pkg::Arguments-1:0] sizes_o,  // in slots; 0 for an integer
    output logic [                          2:0] error_o,
    output logic [                         15:0] usable_slots_o
);

  localparam int Arguments = isovp_pkg::Arguments;
  localparam int NumberBits = $clog2(isovp_cfg::Commands);

  // The top bit tells whether a number is in use. For each argument, bit 15 tells whether the command
  // writes it, and the rest is its size. `usable_slots` is SLOT_COUNT.
  logic [16*Arguments:0] parameters[isovp_cfg::Commands];
  logic [31:0] addresses[isovp_cfg::Commands];
  logic [15:0] usable_slots[1];

  initial begin
    $readmemh("commands.hex", addresses);
    $readmemh("arguments.hex", parameters);
    $readmemh("slots.hex", usable_slots);
  end

  assign usable_slots_o = usable_slots[0];

  logic [31:0] address;
  logic [16*Arguments:0] declared;
  logic unused_bits;

  assign address = addresses[number_i[NumberBits-1:0]];
  assign declared = parameters[number_i[NumberBits-1:0]];
  assign address_o = address[isovp_cfg::RomAddressBits-1:0];
  assign unused_bits = ^address;
  assign sizes_o = declared[16*Arguments-1:0] & {Arguments{16'h7fff}};

  // Each argument's first slot, and the one beyond its last. They count only if they are in range.
  logic [16*Arguments-1:0] firsts, ends;

  always_comb begin
    error_o = isovp_pkg::NoError;
    firsts = '0;
    ends = '0;
    if (valid_i) begin
      for (int i = 0; i < Arguments; i++) begin
        firsts[16*i+:16] = {1'b0, arguments_i[32*i+:15]};
        ends[16*i+:16]   = firsts[16*i+:16] + sizes_o[16*i+:16];
      end
      // From the last argument to the first, so that the first mistake gives the code.
      for (int i = Arguments - 1; i >= 0; i--) begin
        if (sizes_o[16*i+:16] != 0) begin
          for (int j = 0; j < i; j++) begin
            if (number_i >= isovp_pkg::FirstRoutine && sizes_o[16*j+:16] != 0 &&
                (declared[16*i+15] || declared[16*j+15]) &&
                firsts[16*i+:16] < ends[16*j+:16] && firsts[16*j+:16] < ends[16*i+:16]) begin
              error_o = isovp_pkg::Overlap;
            end
          end
          if (arguments_i[32*i+15+:17] != 0 || ends[16*i+:16] > usable_slots_o) begin
            error_o = isovp_pkg::BadSlot;
          end
        end
      end
      if (queue_full_i) error_o = isovp_pkg::QueueOverflow;
      if (number_i >= isovp_cfg::Commands || !declared[16*Arguments]) error_o = isovp_pkg::UnknownCommand;
    end
  end

endmodule
