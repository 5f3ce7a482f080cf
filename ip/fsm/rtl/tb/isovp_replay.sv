// Replays the bus accesses of a recorded run, and checks each answer, the cycle in which the design
// takes the access, and the interrupt line. With +values it ignores the cycles, and the answers that
// depend on them.
//
// A line of tb/accesses.txt has an access's first and last cycle, whether it writes and whether it
// is refused, then in hex its address, its byte lanes and its data. A line of tb/interrupt.txt has a
// cycle in which the line changes.
module isovp_replay;

  localparam longint Never = 64'h7fff_ffff_ffff_ffff;
  localparam longint Patience = 1_000_000;  // cycles without an answer or a result

  logic clk = 1'b0, rst = 1'b1, checks_cycles;

  // An access is requested until it is taken. Its answer comes then or later, and answers keep their order.
  logic request = 1'b0, writes = 1'b0, taken, answers, refuses, irq, has_result;
  logic [24:0] address = '0;
  logic [7:0] lanes = '0;
  logic [63:0] written = '0, read;

  // The design, and what puts those signals on its bus. It also defines BusBits.
  `include "tb/isovp_master.svh"

  typedef struct packed {
    logic [24:0] address;
    logic refused;
    logic [63:0] mask;  // of the bits to compare
    logic [63:0] data;
  } answer_t;

  answer_t awaited[$];
  int accesses, edges;
  longint cycle = 0, count = 0, quiet = 0, next_edge = Never;
  logic expected_irq = 1'b0;

  task automatic read_next_edge();
    if ($fscanf(edges, "%d", next_edge) != 1) next_edge = Never;
  endtask

  task automatic check_answer();
    answer_t expected;
    if (awaited.size() == 0) $fatal(1, "cycle %0d: there is an answer without an access", cycle);
    expected = awaited.pop_front();
    if (refuses != expected.refused) begin
      $fatal(1, "cycle %0d: the access to %h is %0s", cycle, expected.address,
             refuses ? "refused" : "not refused");
    end
    if ((read & expected.mask) != (expected.data & expected.mask)) begin
      $fatal(1, "cycle %0d: the read of %h gives %h, not %h", cycle, expected.address,
             read & expected.mask, expected.data & expected.mask);
    end
  endtask

  // The outputs have settled when it is called. It ends with the next cycle's beginning.
  task automatic end_cycle();
    if (answers) check_answer();
    if (cycle == next_edge) begin
      expected_irq = !expected_irq;
      read_next_edge();
    end
    if (checks_cycles && irq != expected_irq) begin
      $fatal(1, "cycle %0d: the interrupt line is %b, not %b", cycle, irq, expected_irq);
    end
    quiet = has_result || answers || awaited.size() == 0 ? 0 : quiet + 1;
    if (quiet > Patience) $fatal(1, "cycle %0d: the access to %h has no answer", cycle, address);
    clk = 1'b1;
    #1 clk = 1'b0;
    cycle++;
  endtask

  // One access that fits the bus. If cycles are checked, the design must take it in the cycle `last`.
  task automatic transfer(input longint last, input logic is_write, input logic refused,
                          input logic [24:0] place, input logic [7:0] bytes, input logic [63:0] data);
    logic [63:0] mask;
    logic depends_on_time = place == 'h08 || place == 'h14;  // STATUS and ERROR
    for (int i = 0; i < 8; i++) mask[8*i+:8] = {8{bytes[i]}};
    if (is_write || refused || (depends_on_time && !checks_cycles)) mask = '0;
    awaited.push_back({place, refused, mask, data});
    {request, writes, address, lanes, written} = {1'b1, is_write, place, bytes, is_write ? data : 64'b0};
    #1;
    while (!taken) begin
      if (checks_cycles && cycle >= last) begin
        $fatal(1, "cycle %0d: the access to %h has no answer", cycle, address);
      end
      end_cycle();
      #1;
    end
    if (checks_cycles && cycle != last) begin
      $fatal(1, "cycle %0d: the access to %h should stall until %0d", cycle, address, last);
    end
    end_cycle();
    request = 1'b0;
  endtask

  task automatic replay(input longint last, input logic is_write, input logic refused,
                        input logic [24:0] place, input logic [7:0] bytes, input logic [63:0] data);
    logic is_wide = bytes[3:0] != 0 && bytes[7:4] != 0;
    logic is_word = bytes == 8'h0f || bytes == 8'hf0;
    if (BusBits == 64 || is_word || (!is_wide && !refused)) begin
      transfer(last, is_write, refused, place, bytes, data);
    end else begin
      // A bus of 32 bits splits a wide access, and cannot repeat one that is refused for its size.
      if (checks_cycles) begin
        $display("cycle %0d: the access to %h does not fit the bus; from here on, only values are checked",
                 cycle, place);
      end
      checks_cycles = 1'b0;
      for (int half = 0; half < 2 && !refused; half++) begin
        transfer(last, is_write, 1'b0, {place[24:3], 1'(half), 2'b00}, bytes & 8'h0f << 4 * half, data);
      end
    end
  endtask

`ifdef ISOVP_KECCAK_ROUNDS
  // The recording has only the coprocessor. This is SHAKE256 of no bytes, which starts 46 b9 dd 2b.
  task automatic check_keccak();
    localparam logic [24:0] Keccak = 25'h100_0000;
    checks_cycles = 1'b0;
    transfer(Never, 1'b1, 1'b0, Keccak + 'h100, 8'h01, 64'h1f);
    transfer(Never, 1'b1, 1'b0, Keccak + 'h187, 8'h80, 64'h80 << 56);
    transfer(Never, 1'b1, 1'b0, Keccak + 'h004, 8'hf0, '0);
    transfer(Never, 1'b0, 1'b0, Keccak + 'h100, 8'h0f, 64'h2bdd_b946);
    transfer(Never, 1'b0, 1'b1, Keccak + 'h008, 8'h0f, '0);
  endtask
`endif

  initial begin
    longint first, last;
    logic is_write, refused;
    logic [24:0] place;
    logic [7:0] bytes;
    logic [63:0] data;

    checks_cycles = !$test$plusargs("values");
    accesses = $fopen("tb/accesses.txt", "r");
    edges = $fopen("tb/interrupt.txt", "r");
    if (accesses == 0 || edges == 0) $fatal(1, "cannot open tb/accesses.txt or tb/interrupt.txt");
    read_next_edge();
    repeat (2) begin
      #1 clk = 1'b1;
      #1 clk = 1'b0;
    end
    rst = 1'b0;

    while ($fscanf(
        accesses, "%d %d %b %b %h %h %h", first, last, is_write, refused, place, bytes, data
    ) == 7) begin
      while (cycle < first) #1 end_cycle();
      replay(last, is_write, refused, place, bytes, data);
      count++;
    end
    if (!$feof(accesses)) $fatal(1, "line %0d of tb/accesses.txt is damaged", count + 1);
    if (count == 0) $fatal(1, "tb/accesses.txt has no access");

    while (checks_cycles && next_edge != Never) #1 end_cycle();
`ifdef ISOVP_KECCAK_ROUNDS
    check_keccak();
`endif
    while (awaited.size() != 0) #1 end_cycle();
    $display("passed: %0d accesses in %0d cycles", count, cycle);
    $finish;
  end

endmodule
