// Replays the bus accesses of a recorded run, and checks each answer, the cycle in which it comes,
// and the interrupt line. With +values it ignores the cycles, and the answers that depend on them.
//
// A line of tb/accesses.txt has an access's first and last cycle, whether it writes and whether it
// is refused, then in hex its address, its byte lanes and its data. A line of tb/interrupt.txt has a
// cycle in which the line changes.
module isovp_replay;

  localparam longint Never = 64'h7fff_ffff_ffff_ffff;
  localparam longint Patience = 1_000_000;  // cycles without an answer or a result

  logic clk_i = 1'b0, rst_i = 1'b1, wb_cyc_i = 1'b0, wb_stb_i = 1'b0, wb_we_i = 1'b0;
  logic [21:3] wb_adr_i = '0;
  logic [7:0] wb_sel_i = '0;
  logic [63:0] wb_dat_i = '0, wb_dat_o;
  logic wb_ack_o, wb_err_o, irq_o, trace_write_o, unused_busy;
  logic [11:0] unused_slot;
  logic [isovp_cfg::ElementBits-1:0] unused_data;

  isovp_coprocessor u_coprocessor (
      .*,
      .trace_busy_o(unused_busy),
      .trace_slot_o(unused_slot),
      .trace_data_o(unused_data)
  );

  int accesses, edges;
  longint cycle = 0, count = 0, quiet = 0, next_edge = Never;
  logic checks_cycles, expected_irq = 1'b0;

  task automatic read_next_edge();
    if ($fscanf(edges, "%d", next_edge) != 1) next_edge = Never;
  endtask

  // The outputs have settled when it is called. It ends with the next cycle's beginning.
  task automatic end_cycle();
    if (cycle == next_edge) begin
      expected_irq = !expected_irq;
      read_next_edge();
    end
    if (checks_cycles && irq_o != expected_irq) begin
      $fatal(1, "cycle %0d: the interrupt line is %b, not %b", cycle, irq_o, expected_irq);
    end
    quiet = trace_write_o || wb_ack_o || !wb_cyc_i ? 0 : quiet + 1;
    clk_i = 1'b1;
    #1 clk_i = 1'b0;
    cycle++;
  endtask

  longint first, last;
  logic writes, refused, depends_on_time;
  logic [21:0] address;
  logic [7:0] lanes;
  logic [63:0] data, mask;

  initial begin
    checks_cycles = !$test$plusargs("values");
    accesses = $fopen("tb/accesses.txt", "r");
    edges = $fopen("tb/interrupt.txt", "r");
    if (accesses == 0 || edges == 0) $fatal(1, "cannot open tb/accesses.txt or tb/interrupt.txt");
    read_next_edge();
    repeat (2) begin
      #1 clk_i = 1'b1;
      #1 clk_i = 1'b0;
    end
    rst_i = 1'b0;

    while ($fscanf(
        accesses, "%d %d %b %b %h %h %h", first, last, writes, refused, address, lanes, data
    ) == 7) begin
      while (cycle < first) #1 end_cycle();
      {wb_cyc_i, wb_stb_i, wb_we_i, wb_adr_i, wb_sel_i} = {2'b11, writes, address[21:3], lanes};
      wb_dat_i = writes ? data : '0;
      #1;
      while (!wb_ack_o && !wb_err_o) begin
        if (checks_cycles ? cycle >= last : quiet > Patience) begin
          $fatal(1, "cycle %0d: the access to %h has no answer", cycle, address);
        end
        end_cycle();
        #1;
      end
      if (checks_cycles && cycle != last) begin
        $fatal(1, "cycle %0d: the access to %h should stall until %0d", cycle, address, last);
      end
      for (int i = 0; i < 8; i++) mask[8*i+:8] = {8{lanes[i]}};
      depends_on_time = address == 'h08 || address == 'h14;  // STATUS and ERROR
      if (wb_err_o != refused) begin
        $fatal(1, "cycle %0d: the access to %h has wb_err_o = %b", cycle, address, wb_err_o);
      end
      if (!writes && !refused && (checks_cycles || !depends_on_time) && (wb_dat_o & mask) != data) begin
        $fatal(1, "cycle %0d: the read of %h gives %h, not %h", cycle, address, wb_dat_o & mask, data);
      end
      end_cycle();
      {wb_cyc_i, wb_stb_i} = '0;
      count++;
    end

    if (!$feof(accesses)) $fatal(1, "line %0d of tb/accesses.txt is damaged", count + 1);
    while (checks_cycles && next_edge != Never) #1 end_cycle();
    $display("passed: %0d accesses in %0d cycles", count, cycle);
    $finish;
  end

endmodule
