// The multiplier `ffm2`: y = a * b mod p, for p = Odd * 2^Shift -+ 1. One pipelined multiplier of
// PieceBits x PieceBits computes three integer products, piece by piece:
//   0. C = a * b
//   1. q = (C >> Shift) * Reciprocal >> DividendBits, Barrett's estimate of the quotient
//   2. q * Odd
// Each pair of operands has a way, and the ways of a batch go through each product together.
module isovp_ffm2 #(
    parameter int               Width          = 64,
    parameter int               Bits           = 61,  // of p
    parameter int               Ways           = 2,
    parameter int               Stages         = 9,
    parameter int               Parts          = 4,
    parameter int               PostCycles     = 7,
    parameter int               PieceBits      = 32,
    parameter int               Shift          = 61,
    parameter int               OddBits        = 1,
    parameter int               ReciprocalBits = 62,
    parameter logic [Width-1:0] Prime          = 3,
    parameter logic [Width-1:0] Odd            = 1,
    parameter logic [Width+1:0] Reciprocal     = 1    // 2^DividendBits / Odd, rounded down
) (
    input logic clk_i,
    input logic rst_i,

    input  logic late_i,
    input  logic book_i,
    output logic ready_o,

    input  logic             start_i,
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    output logic             done_o,
    output logic [Width-1:0] y_o
);

  localparam int N = PieceBits;
  localparam int DividendBits = 2 * Bits - Shift;

  // The pieces of each product's first and second operand.
  localparam int First0 = (Bits + N - 1) / N;
  localparam int Second0 = First0;
  localparam int First1 = (DividendBits + N - 1) / N;
  localparam int Second1 = (ReciprocalBits + N - 1) / N;
  localparam int First2 = Second1;
  localparam int Second2 = (OddBits + N - 1) / N;
  localparam int Pieces = First1 > Second1 ? First1 : Second1;
  localparam int PieceIndexBits = $clog2(2 * Pieces);
  localparam int SumBits = 2 * Bits > DividendBits + ReciprocalBits ? 2 * Bits : DividendBits + ReciprocalBits;

  // There is an idle cycle between two pairs' issues, and a hand-over of two after each product.
  localparam int Spacing0 = First0 * Second0 + 1;
  localparam int Spacing1 = First1 * Second1 + 1;
  localparam int Spacing2 = First2 * Second2 + 1;
  localparam int Duration0 = Spacing0 + Stages;
  localparam int Duration1 = Spacing1 + Stages;
  localparam int Duration2 = Spacing2 + Stages;
  localparam int Round0 = Duration0 > Ways * Spacing0 ? Duration0 : Ways * Spacing0;
  localparam int Round1 = Duration1 > Ways * Spacing1 ? Duration1 : Ways * Spacing1;
  localparam int TimerBits = $clog2(Round0 + Round1 + Duration2 + 2);
  localparam int WayBits = $clog2(Ways + 1);
  localparam int PostBits = Bits + 2;

  isovp_ffm2_booking #(
      .Ways      (Ways),
      .PostCycles(PostCycles),
      .Spacing0  (Spacing0),
      .Spacing1  (Spacing1),
      .Spacing2  (Spacing2),
      .Duration0 (Duration0),
      .Duration1 (Duration1),
      .Duration2 (Duration2),
      .Turn1     (Round0),
      .Turn2     (Round0 + Round1)
  ) u_booking (
      .*
  );

  // The sequence of issues that is under way, the label of the piece that leaves the pipeline, and that
  // of the product which is whole in the accumulator.
  logic issuing_q, last_column, last_piece;
  logic [WayBits-1:0] way_q, term_way, sum_way_q;
  logic [1:0] product_q, term_product, sum_product_q;
  logic [PieceIndexBits-1:0] row_q, column_q, weight;
  logic last_term, whole_q;
  logic [SumBits-1:0] sum;

  // The ways. `begins` is set in the cycle before a way's first issue of `next_product`.
  logic [Ways-1:0] occupied, begins, finished, leaves;
  logic [2*Ways-1:0] next_product;
  logic [WayBits-1:0] pairs_q, start_way;
  logic post_ready;

  logic clk, unused_enable;

  isovp_clock_gate u_gate (
      .clk_i,
      .enable_i(rst_i || start_i || occupied != 0 || !post_ready || done_o),
      .clk_o   (clk),
      .enable_o(unused_enable)
  );

  logic [Ways*Bits-1:0] all_a, all_b;
  logic [Ways*2*Bits-1:0] all_c;
  logic [Ways*PostBits-1:0] all_q, all_q_odd;

  assign start_way = occupied[0] ? pairs_q : '0;
  assign leaves = post_ready ? finished & -finished : '0;
  always_ff @(posedge clk) if (start_i) pairs_q <= start_way + 1'b1;

  for (genvar way = 0; way < Ways; way++) begin : g_way
    logic occupied_q, starts, turn_has_come;
    logic [1:0] stage_q;  // the product that it is in
    logic [TimerBits-1:0] timer_q;  // the cycles since that began
    logic [Bits-1:0] a_q, b_q;
    logic [2*Bits-1:0] c_q;
    logic [PostBits-1:0] q_q, q_odd_q;

    // The first way leaves room for a full batch. Each other one follows the way before it.
    if (way == 0) begin : g_leader
      assign turn_has_come = timer_q >= TimerBits'(stage_q == 0 ? Round0 : Round1);
    end else begin : g_follower
      assign turn_has_come = timer_q >= TimerBits'(stage_q == 0 ? Duration0 : Duration1) &&
          (!g_way[way-1].occupied_q || g_way[way-1].stage_q > stage_q + 2'd1 ||
           (g_way[way-1].stage_q == stage_q + 2'd1 &&
            g_way[way-1].timer_q >= TimerBits'(stage_q == 0 ? Spacing1 : Spacing2)));
    end

    assign starts = start_i && start_way == WayBits'(way);
    assign occupied[way] = occupied_q;
    assign begins[way] = starts || (occupied_q && stage_q != 2 && turn_has_come);
    assign next_product[2*way+:2] = starts ? 2'd0 : stage_q + 2'd1;
    assign finished[way] = occupied_q && stage_q == 2 && timer_q > TimerBits'(Duration2);

    always_ff @(posedge clk) begin
      occupied_q <= !rst_i && (starts || (occupied_q && !leaves[way]));
      if (begins[way]) begin
        stage_q <= next_product[2*way+:2];
        timer_q <= 1;
      end else if (timer_q != '1) begin
        timer_q <= timer_q + 1'b1;
      end
      if (starts) {a_q, b_q} <= {a_i[Bits-1:0], b_i[Bits-1:0]};
      if (whole_q && sum_way_q == WayBits'(way)) begin
        if (sum_product_q == 0) c_q <= sum[2*Bits-1:0];
        if (sum_product_q == 1) q_q <= PostBits'(sum >> DividendBits);
        if (sum_product_q == 2) q_odd_q <= sum[PostBits-1:0];
      end
    end

    assign all_a[way*Bits+:Bits] = a_q;
    assign all_b[way*Bits+:Bits] = b_q;
    assign all_c[way*2*Bits+:2*Bits] = c_q;
    assign all_q[way*PostBits+:PostBits] = q_q;
    assign all_q_odd[way*PostBits+:PostBits] = q_odd_q;
  end

  assign last_column = column_q ==
      PieceIndexBits'((product_q == 0 ? Second0 : product_q == 1 ? Second1 : Second2) - 1);
  assign last_piece = last_column &&
      row_q == PieceIndexBits'((product_q == 0 ? First0 : product_q == 1 ? First1 : First2) - 1);

  always_ff @(posedge clk) begin
    issuing_q <= !rst_i && (begins != 0 || (issuing_q && !last_piece));
    if (issuing_q) begin
      column_q <= last_column ? '0 : column_q + 1'b1;
      row_q <= row_q + PieceIndexBits'(last_column);
    end
    for (int way = 0; way < Ways; way++) begin
      if (begins[way]) begin
        way_q <= WayBits'(way);
        product_q <= next_product[2*way+:2];
        {row_q, column_q} <= '0;
      end
    end
  end

  logic [Pieces*N-1:0] first, second;
  logic [N-1:0] first_piece, second_piece;
  logic [2*N-1:0] piece_product;

  always_comb begin
    {first, second, first_piece, second_piece} = '0;
    for (int way = 0; way < Ways; way++) begin
      if (issuing_q && way_q == WayBits'(way)) begin
        if (product_q == 0) begin
          first  = (Pieces * N)'(all_a[way*Bits+:Bits]);
          second = (Pieces * N)'(all_b[way*Bits+:Bits]);
        end else if (product_q == 1) begin
          first  = (Pieces * N)'(all_c[way*2*Bits+Shift+:DividendBits]);
          second = (Pieces * N)'(Reciprocal);
        end else begin
          first  = (Pieces * N)'(all_q[way*PostBits+:PostBits]);
          second = (Pieces * N)'(Odd);
        end
      end
    end
    for (int i = 0; i < Pieces; i++) begin
      if (row_q == PieceIndexBits'(i)) first_piece = first[i*N+:N];
      if (column_q == PieceIndexBits'(i)) second_piece = second[i*N+:N];
    end
  end

  logic [Stages:1] valid_q;
  logic [Stages:0] valid;

  assign valid = {valid_q, issuing_q};

  always_ff @(posedge clk) begin
    valid_q <= rst_i ? '0 : valid[Stages-1:0];
    whole_q <= !rst_i && valid[Stages] && last_term;
    if (valid[Stages]) {sum_way_q, sum_product_q} <= {term_way, term_product};
  end

  isovp_piece_multiplier #(
      .Width (N),
      .Parts (Parts),
      .Stages(Stages)
  ) u_integer (
      .clk_i  (clk),
      .valid_i(valid),
      .a_i    (first_piece),
      .b_i    (second_piece),
      .y_o    (piece_product)
  );

  isovp_stages #(
      .Width (WayBits + 3 + PieceIndexBits),
      .Stages(Stages)
  ) u_label (
      .clk_i  (clk),
      .valid_i(valid),
      .data_i ({way_q, product_q, last_piece, row_q + column_q}),
      .data_o ({term_way, term_product, last_term, weight})
  );

  // The ways share one accumulator. It hands a product over in the idle cycle after its last piece.
  logic [2*Pieces*N-1:0] term;

  always_comb begin
    term = '0;
    for (int i = 0; i < 2 * Pieces - 1; i++) begin
      if (weight == PieceIndexBits'(i)) term[i*N+:2*N] = piece_product;
    end
  end

  logic [SumBits-1:0] summand;
  assign summand = SumBits'(term);

  isovp_wide_sum #(
      .Width(SumBits)
  ) u_accumulator (
      .clk_i   (clk),
      .clear_i (rst_i || whole_q),
      .enable_i(valid[Stages]),
      .terms_i ({summand, sum}),
      .carry_i (1'b0),
      .sum_o   (sum)
  );

  logic [PostBits-1:0] post_c, post_q, post_q_odd;
  logic [Bits-1:0] y;

  always_comb begin
    {post_c, post_q, post_q_odd} = '0;
    for (int way = 0; way < Ways; way++) begin
      if (leaves[way]) begin
        post_c = all_c[way*2*Bits+:PostBits];
        post_q = all_q[way*PostBits+:PostBits];
        post_q_odd = all_q_odd[way*PostBits+:PostBits];
      end
    end
  end

  isovp_ffm2_post #(
      .Bits    (Bits),
      .Shift   (Shift),
      .Cycles  (PostCycles),
      .MinusOne(Prime[1]),
      .Odd     (PostBits'(Odd)),
      .Prime   (PostBits'(Prime))
  ) u_post (
      .clk_i  (clk),
      .rst_i,
      .start_i(leaves != 0),
      .c_i    (post_c),
      .q_i    (post_q),
      .q_odd_i(post_q_odd),
      .ready_o(post_ready),
      .done_o,
      .y_o    (y)
  );

  // An element may be wider than p, and the pieces than the products.
  logic unused_bits;
  assign unused_bits = ^{a_i, b_i, term};
  assign y_o = Width'(y);

endmodule
