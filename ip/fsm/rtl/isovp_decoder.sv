// The sequencer's first two stages. Fetch gives the ROM an address. Decode reads the registers that
// the word names, adds its offsets, and hands it to the execute stage. Nothing is forwarded: a word
// that sets a register must have left that stage before the next one is decoded.
module isovp_decoder (
    input logic clk_i,
    input logic rst_i,

    // Goes on at that address, with a dispatch or a jump.
    input logic                                 running_i,
    input logic                                 restart_i,
    input logic [isovp_cfg::RomAddressBits-1:0] restart_address_i,

    // The execute stage borrows the ROM for a table or a constant. The word is then fetched again.
    input  logic                                 borrow_i,
    input  logic [isovp_cfg::RomAddressBits-1:0] borrow_address_i,
    output logic                                 rom_read_o,
    output logic [isovp_cfg::RomAddressBits-1:0] rom_address_o,
    input  logic [                        127:0] word_i,

    // The register file's one write port.
    input logic                               write_i,
    input logic [isovp_cfg::RegisterBits-1:0] write_register_i,
    input logic [                       31:0] write_value_i,

    input  logic wanted_i,  // the execute stage can take a word
    input  logic stop_i,    // and is to get `finish` in its place
    output logic passes_o,

    // The word in the execute stage. A slot that it does not have repeats one that it has.
    output logic [                        7:0] opcode_o,
    output logic [isovp_cfg::RegisterBits-1:0] register_o,
    output logic [    isovp_cfg::SlotBits-1:0] d_slot_o,
    output logic [    isovp_cfg::SlotBits-1:0] a_slot_o,
    output logic [    isovp_cfg::SlotBits-1:0] b_slot_o,
    output logic [                       31:0] a_o,
    output logic [                       31:0] b_o,
    output logic [                       31:0] c_o,
    output logic [                       15:0] b_field_o
);

  localparam int AddressBits = isovp_cfg::RomAddressBits;
  localparam int RegisterBits = isovp_cfg::RegisterBits;
  localparam int SlotBits = isovp_cfg::SlotBits;

  // The address of the word that is being decoded, or else of the one to fetch.
  logic [AddressBits-1:0] address_q, following;
  logic fetched_q, fetches;

  assign following = address_q + 1'b1;
  assign passes_o = fetched_q && wanted_i;
  assign fetches = running_i && (!fetched_q || wanted_i);
  assign rom_read_o = fetches || borrow_i;
  assign rom_address_o = borrow_i ? borrow_address_i : fetched_q ? following : address_q;

  always_ff @(posedge clk_i) begin
    fetched_q <= !rst_i && running_i && !restart_i && !borrow_i;
    if (restart_i) address_q <= restart_address_i;
    else if (passes_o) address_q <= following;
  end

  // The reset writes r0, which no word changes.
  logic [31:0] d, a, b, c;

  isovp_register_file #(
      .Words    (isovp_cfg::Registers),
      .Width    (32),
      .ReadPorts(4)
  ) u_registers (
      .clk_i,
      .write_i(write_i || rst_i),
      .write_address_i(rst_i ? '0 : write_register_i),
      .data_i(rst_i ? '0 : write_value_i),
      .address_i({
        word_i[32+:RegisterBits], word_i[24+:RegisterBits], word_i[16+:RegisterBits], word_i[8+:RegisterBits]
      }),
      .data_o({c, b, a, d})
  );

  logic [7:0] opcode;
  logic [SlotBits-1:0] d_slot, a_slot, b_slot, first_slot;
  logic tests, two_operands, unused_bits;

  assign opcode = 8'(word_i[4:0]);
  assign tests = opcode == isovp_pkg::OpIsZero || opcode == isovp_pkg::OpBit;
  assign two_operands = opcode <= isovp_pkg::OpSub || opcode == isovp_pkg::OpSelect;
  assign d_slot = d[SlotBits-1:0] + word_i[48+:SlotBits];
  assign a_slot = a[SlotBits-1:0] + word_i[64+:SlotBits];
  assign b_slot = b[SlotBits-1:0] + word_i[80+:SlotBits];
  assign first_slot = opcode == isovp_pkg::OpConstant ? d_slot : a_slot;
  assign unused_bits = ^{word_i, d};

  logic execute_clk, execute_enable;

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(passes_o),
      .clk_o   (execute_clk),
      .enable_o(execute_enable)
  );

  always_ff @(posedge execute_clk) begin
    if (execute_enable) begin
      opcode_o <= stop_i ? isovp_pkg::OpFinish : opcode;
      register_o <= word_i[8+:RegisterBits];
      d_slot_o <= tests ? a_slot : d_slot;
      a_slot_o <= first_slot;
      b_slot_o <= two_operands ? b_slot : first_slot;
      a_o <= a;
      b_o <= b;
      c_o <= c + word_i[127:96];
      b_field_o <= word_i[95:80];
    end
  end

endmodule
