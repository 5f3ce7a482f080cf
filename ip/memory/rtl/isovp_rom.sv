// The ROM of microcode, tables and constants and nothing else, so that a macro can take its place.
// Synthesis infers block RAM. A read gives its word in the next cycle, and the word stays until the
// next read.
module isovp_rom (
    input  logic                                 clk_i,
    input  logic                                 read_i,
    input  logic [isovp_cfg::RomAddressBits-1:0] address_i,
    output logic [                        127:0] word_o
);

  (* rom_style = "block" *)
  logic [127:0] words[isovp_cfg::RomWords];

  initial $readmemh("rom.hex", words);

  always_ff @(posedge clk_i) if (read_i) word_o <= words[address_i];

endmodule
