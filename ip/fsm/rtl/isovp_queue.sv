// The command queue, and the ERROR register. Arguments enter and leave one at a time.
//
// The ring has an entry more than QueueDepth, which takes the arguments of the command that is being
// checked. A dispatch frees its entry at once: the next command cannot catch up with the copying.
module isovp_queue (
    input logic clk_i,
    input logic rst_i,

    // The command that is being checked.
    input  logic                                 argument_valid_i,
    input  logic [                          3:0] index_i,
    input  logic [                         31:0] argument_i,
    input  logic                                 checked_i,
    input  logic [                          2:0] mistake_i,
    input  logic [isovp_cfg::RomAddressBits-1:0] address_i,
    input  logic                                 never_stall_i,
    output logic                                 taken_o,           // or dropped

    input  logic       cancel_i,
    output logic       empty_o,
    output logic       full_o,
    output logic [2:0] error_o,

    // The sequencer. The arguments follow in the cycles after a dispatch.
    input  logic                                 running_i,
    input  logic [                          2:0] failure_i,
    output logic                                 dispatch_o,
    output logic [isovp_cfg::RomAddressBits-1:0] address_o,
    output logic                                 argument_valid_o,
    output logic [                          2:0] index_o,
    output logic [                         31:0] argument_o
);

  localparam int Depth = isovp_cfg::QueueDepth;
  localparam int Bits = $clog2(Depth + 1);

  function automatic logic [Bits-1:0] next(input logic [Bits-1:0] entry);
    next = entry == Bits'(Depth) ? '0 : entry + 1'b1;
  endfunction

  logic [Bits-1:0] head_q, tail_q, waiting_q;
  logic [2:0] refusal;
  logic offered, push, drops_all;

  assign empty_o = waiting_q == 0;
  assign full_o = waiting_q == Bits'(Depth);
  assign taken_o = checked_i && (never_stall_i || !full_o);
  assign offered = taken_o && error_o == isovp_pkg::NoError;
  assign refusal = full_o && mistake_i != isovp_pkg::UnknownCommand ? isovp_pkg::QueueOverflow : mistake_i;
  assign drops_all = cancel_i || failure_i != isovp_pkg::NoError;
  assign push = offered && refusal == isovp_pkg::NoError;
  assign dispatch_o = !empty_o && !running_i;

  always_ff @(posedge clk_i) begin
    if (rst_i || drops_all) begin
      {head_q, tail_q, waiting_q} <= '0;
    end else begin
      if (push) tail_q <= next(tail_q);
      if (dispatch_o) head_q <= next(head_q);
      waiting_q <= waiting_q + Bits'(push) - Bits'(dispatch_o);
    end
    if (rst_i || cancel_i) error_o <= isovp_pkg::NoError;
    else if (offered && !push) error_o <= refusal;
    else if (error_o == isovp_pkg::NoError) error_o <= failure_i;
  end

  logic [3:0] count, left_q;
  logic [Bits+2:0] place_q;

  isovp_register_file #(
      .Words(Depth + 1),
      .Width(4 + isovp_cfg::RomAddressBits)
  ) u_commands (
      .clk_i,
      .write_i        (push),
      .write_address_i(tail_q),
      .data_i         ({index_i, address_i}),
      .address_i      (head_q),
      .data_o         ({count, address_o})
  );

  isovp_register_file #(
      .Words((Depth + 1) * isovp_pkg::Arguments),
      .Width(32)
  ) u_arguments (
      .clk_i,
      .write_i        (argument_valid_i),
      .write_address_i({tail_q, index_i[2:0]}),
      .data_i         (argument_i),
      .address_i      (place_q),
      .data_o         (argument_o)
  );

  assign argument_valid_o = left_q != 0;
  assign index_o = place_q[2:0];

  always_ff @(posedge clk_i) begin
    if (dispatch_o) place_q <= {head_q, 3'b0};
    else if (argument_valid_o) place_q[2:0] <= index_o + 1'b1;
    left_q <= rst_i ? '0 : dispatch_o ? count : left_q - 4'(argument_valid_o);
  end

endmodule
