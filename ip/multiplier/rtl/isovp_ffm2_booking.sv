// Tells at the issue of a product whether `ffm2` can start it when the operands arrive: as one more
// pair of the current batch, or as the first of the next. Times count from the batch's start.
module isovp_ffm2_booking #(
    parameter int Ways       = 2,
    parameter int PostCycles = 7,
    // For each of the three integer products: the cycles from one pair's first issue to the next
    // pair's, and to the first issue of its own next product.
    parameter int Spacing0   = 2,
    parameter int Spacing1   = 2,
    parameter int Spacing2   = 2,
    parameter int Duration0  = 3,
    parameter int Duration1  = 3,
    parameter int Duration2  = 3,
    // When the batch turns to its second and its third product.
    parameter int Turn1      = 4,
    parameter int Turn2      = 8
) (
    input  logic clk_i,
    input  logic rst_i,
    input  logic late_i,
    input  logic book_i,
    output logic ready_o
);

  localparam int FirstLeaves = Turn2 + Duration2 + 1;
  localparam int Horizon = 2 * (FirstLeaves + Ways * (Spacing2 + PostCycles)) + Duration0 + Duration1;
  localparam int Bits = $clog2(Horizon + 2);

  function automatic logic [Bits-1:0] later(input logic [Bits-1:0] x, input logic [Bits-1:0] y);
    later = x > y ? x : y;
  endfunction

  logic [$clog2(Ways+1)-1:0] pairs_q;
  logic [Bits-1:0] now_q;  // when operands would arrive; it stops once the last pair is done
  logic [Bits-1:0] issue0_q, issue1_q, issue2_q, done_q;  // of the last pair
  logic [Bits-1:0] first_done_q;

  // From a pair's first issue of each product until its result.
  localparam int Rest2 = Duration2 + 1 + PostCycles;
  localparam int Rest1 = Duration1 + Rest2;
  localparam int Rest0 = Duration0 + Rest1;

  logic [Bits-1:0] start, issue1, issue2, done, first_done;
  logic joins, opens;

  // Each time follows from the registers, and not from the time before it, which keeps the paths short.
  always_comb begin
    start = now_q + Bits'(late_i);
    issue1 = later(issue1_q + Bits'(Spacing1), start + Bits'(Duration0));
    issue2 = later(later(issue2_q + Bits'(Spacing2), issue1_q + Bits'(Spacing1 + Duration1)),
                   start + Bits'(Duration0 + Duration1));
    done = later(later(issue2_q + Bits'(Spacing2 + Rest2), issue1_q + Bits'(Spacing1 + Rest1)),
                 later(start + Bits'(Rest0), done_q + Bits'(PostCycles)));
    joins = pairs_q != 0 && pairs_q != $bits(pairs_q)'(Ways) && start >= issue0_q + Bits'(Spacing0) &&
        start + Bits'(Spacing0) <= Bits'(Turn1) && issue1_q + Bits'(2 * Spacing1) <= Bits'(Turn2) &&
        start + Bits'(Duration0 + Spacing1) <= Bits'(Turn2);
    // The next batch waits until this one has its first result out and its last in the
    // post-processor. That is then free again before the new first pair gets there, or soon after.
    opens = start >= first_done_q && start + Bits'(PostCycles) >= done_q;
    first_done = done_q > start + Bits'(FirstLeaves) ? done_q + Bits'(PostCycles) - start :
        Bits'(FirstLeaves + PostCycles);
  end

  assign ready_o = joins || opens;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      pairs_q <= '0;
      {now_q, first_done_q, done_q} <= '0;
    end else if (book_i && !joins) begin
      pairs_q <= 1;
      now_q <= Bits'(!late_i);
      issue0_q <= '0;
      issue1_q <= Bits'(Turn1);
      issue2_q <= Bits'(Turn2);
      first_done_q <= first_done;
      done_q <= first_done;
    end else begin
      if (now_q < done_q) now_q <= now_q + 1'b1;
      if (book_i) begin
        pairs_q <= pairs_q + 1'b1;
        issue0_q <= start;
        issue1_q <= issue1;
        issue2_q <= issue2;
        done_q <= done;
      end
    end
  end

endmodule
