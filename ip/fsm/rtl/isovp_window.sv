// The CPU's access to 64 bits of a slot. It waits until all commands have ended, and then borrows
// the RAMs' ports. It reads the whole slot, and a write puts that back with its bytes replaced. So
// the RAMs need no byte enables.
module isovp_window (
    input logic clk_i,
    input logic rst_i,

    input  logic        request_i,
    input  logic        writes_i,
    input  logic [ 5:0] word_index_i,
    input  logic [ 7:0] lanes_i,
    input  logic [63:0] data_i,
    input  logic        busy_i,
    output logic        done_o,

    output logic                              read_o,
    input  logic [isovp_cfg::ElementBits-1:0] element_i,
    output logic                              write_o,

    // What the RAMs take: its element, or else a command's result.
    input  logic [isovp_cfg::ElementBits-1:0] result_i,
    output logic [isovp_cfg::ElementBits-1:0] write_data_o
);

  localparam int Latency = isovp_cfg::RamLatency;

  // Bit i is set i + 1 cycles after the read.
  logic [Latency-1:0] reading_q;

  assign read_o  = request_i && !busy_i && reading_q == 0;
  assign done_o  = reading_q[Latency-1];
  assign write_o = done_o && writes_i;

  always_ff @(posedge clk_i) reading_q <= rst_i ? '0 : reading_q << 1 | Latency'(read_o);

  always_comb begin
    write_data_o = result_i;
    if (write_o) begin
      write_data_o = element_i;
      for (int i = 0; i < isovp_cfg::ElementBits / 8; i++) begin
        if (word_index_i == 6'(i / 8) && lanes_i[i%8]) write_data_o[8*i+:8] = data_i[8*(i%8)+:8];
      end
    end
  end

endmodule
