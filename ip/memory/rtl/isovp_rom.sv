// The ROM of microcode, tables and constants. The timing rules let the three be read side by side,
// so each has a port.
module isovp_rom (
    input logic clk_i,
    input logic rst_i,

    // The word comes in the next cycle, with the opcode of the word after it.
    input  logic [isovp_cfg::RomAddressBits-1:0] fetch_address_i,
    output logic [                        127:0] word_o,
    output logic [                          7:0] next_opcode_o,

    // A table's entry comes within the cycle. Its address counts entries of 32 bits.
    input  logic [isovp_cfg::RomAddressBits+1:0] entry_address_i,
    output logic [                         31:0] entry_o,

    // A whole element comes RamLatency cycles later, as an operand from the RAM does.
    input  logic                                 constant_read_i,
    input  logic [isovp_cfg::RomAddressBits-1:0] constant_address_i,
    output logic [   isovp_cfg::ElementBits-1:0] constant_o
);

  localparam int AddressBits = isovp_cfg::RomAddressBits;
  localparam int Width = isovp_cfg::ElementBits;

  logic [127:0] words[2**AddressBits];
  initial $readmemh("rom.hex", words);

  logic [AddressBits-1:0] next_address;
  assign next_address = fetch_address_i + 1'b1;

  always_ff @(posedge clk_i) begin
    word_o <= words[fetch_address_i];
    next_opcode_o <= words[next_address][7:0];
  end

  logic [127:0] table_word;
  assign table_word = words[entry_address_i[AddressBits+1:2]];
  assign entry_o = table_word[32*entry_address_i[1:0]+:32];

  logic [Width-1:0] constant_q;
  logic             valid_q;
  logic             unused_valid;

  always_ff @(posedge clk_i) begin
    valid_q <= constant_read_i;
    if (constant_read_i) begin
      for (int i = 0; i < Width / 64; i++) begin
        constant_q[64*i+:64] <= words[constant_address_i+AddressBits'(i/2)][64*(i%2)+:64];
      end
    end
  end

  isovp_delay #(
      .Width (Width),
      .Cycles(isovp_cfg::RamLatency - 1)
  ) u_constant (
      .clk_i,
      .rst_i,
      .valid_i(valid_q),
      .data_i (constant_q),
      .valid_o(unused_valid),
      .data_o (constant_o)
  );

endmodule
