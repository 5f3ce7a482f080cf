// Tells at the issue of an operation whether a unit will be free when the operands arrive. The unit
// has `Ways` ways, which take turns, and each is free again `Interval` cycles after its start.
//
// The operands arrive a fixed time after the issue, or with `late_i` one cycle after that.
module isovp_booking #(
    parameter int Interval = 1,
    parameter int Ways     = 1
) (
    input  logic clk_i,
    input  logic rst_i,
    input  logic late_i,
    input  logic book_i,
    output logic ready_o
);

  localparam int WaitBits = $clog2(Interval + 1);

  logic [Ways-1:0] turn_q;
  logic [Ways-1:0] free;

  for (genvar way = 0; way < Ways; way++) begin : g_way
    logic [WaitBits-1:0] wait_q;
    assign free[way] = wait_q == 0 || (wait_q == 1 && late_i);

    always_ff @(posedge clk_i) begin
      if (rst_i) wait_q <= '0;
      else if (book_i && turn_q[way]) wait_q <= WaitBits'(Interval - 1) + WaitBits'(late_i);
      else if (wait_q != 0) wait_q <= wait_q - 1'b1;
    end
  end

  assign ready_o = |(free & turn_q);

  always_ff @(posedge clk_i) begin
    if (rst_i) turn_q <= 1;
    else if (book_i) turn_q <= turn_q << 1 | turn_q >> (Ways - 1);
  end

endmodule
