// Remembers the slots of every command that has not ended, and tells whether one of them uses the
// slot that the CPU asks for.
module isovp_slot_users (
    input logic clk_i,

    // A command enters the queue, with the serial number `tail_i`.
    input logic                               push_i,
    input logic                               is_routine_i,
    input logic [32*isovp_pkg::Arguments-1:0] arguments_i,
    input logic [16*isovp_pkg::Arguments-1:0] sizes_i,

    // The commands from `oldest_i` have been dispatched, and those from `head_i` wait.
    input logic [isovp_cfg::SerialBits-1:0] oldest_i,
    input logic [isovp_cfg::SerialBits-1:0] head_i,
    input logic [isovp_cfg::SerialBits-1:0] tail_i,

    input  logic [  isovp_cfg::SlotBits:0] usable_slots_i,
    input  logic                           ask_i,
    input  logic [isovp_cfg::SlotBits-1:0] slot_i,
    output logic                           used_by_dispatched_o,
    output logic                           used_by_waiting_o
);

  localparam int Arguments = isovp_pkg::Arguments;
  localparam int Bits = isovp_cfg::SlotBits + 1;
  localparam int IndexBits = isovp_cfg::SerialBits - 1;

  // An entry has each argument's first slot and size. A routine also uses all the scratch slots.
  logic [2*Bits*Arguments:0] entries_q[2**IndexBits];
  logic [2*Bits*Arguments:0] entry;
  logic unused_bits;

  always_comb begin
    entry[2*Bits*Arguments] = is_routine_i;
    for (int i = 0; i < Arguments; i++) begin
      entry[2*Bits*i+:2*Bits] = {sizes_i[16*i+:Bits], arguments_i[32*i+:Bits]};
    end
  end

  assign unused_bits = ^{arguments_i, sizes_i, oldest_i, head_i, tail_i};

  always_ff @(posedge clk_i) if (push_i) entries_q[tail_i[IndexBits-1:0]] <= entry;

  function automatic logic uses(input logic [2*Bits*Arguments:0] command, input logic [Bits-1:0] slot);
    uses = command[2*Bits*Arguments] && slot >= usable_slots_i;
    for (int i = 0; i < Arguments; i++) begin
      uses |= Bits'(slot - command[2*Bits*i+:Bits]) < command[2*Bits*i+Bits+:Bits];
    end
  endfunction

  logic [IndexBits-1:0] oldest, dispatched, unfinished, age;

  assign oldest = oldest_i[IndexBits-1:0];
  assign dispatched = head_i[IndexBits-1:0] - oldest;
  assign unfinished = tail_i[IndexBits-1:0] - oldest;

  always_comb begin
    used_by_dispatched_o = 1'b0;
    used_by_waiting_o = 1'b0;
    age = '0;
    if (ask_i) begin
      for (int i = 0; i < 2 ** IndexBits; i++) begin
        age = IndexBits'(i) - oldest;
        if (age < unfinished) begin
          if (uses(entries_q[i], {1'b0, slot_i})) begin
            if (age < dispatched) used_by_dispatched_o = 1'b1;
            else used_by_waiting_o = 1'b1;
          end
        end
      end
    end
  end

endmodule
