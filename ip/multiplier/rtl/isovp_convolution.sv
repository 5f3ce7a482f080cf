// The digit products of `radix`, some rows of them at a time, summed into columns. Column k is the sum
// of a_i * b_(k - i), where a digit of b with a negative number stands for Wrap * b_(n + k - i).
//
// In a conversion, b is 0, and entry k of row i of a table takes the place of b_(k - i).
module isovp_convolution #(
    parameter int Digits     = 2,
    parameter int DigitBits  = 4,
    parameter int FactorBits = 5,   // of Wrap times a digit, and of a table's entry
    parameter int ColumnBits = 10,
    parameter int Rows       = 2,

    parameter logic [DigitBits-1:0] Wrap = 2,

    // Row i has the entries from 0 to i.
    parameter logic [Digits*(Digits+1)/2*FactorBits-1:0] EnterTable = 0,
    parameter logic [Digits*(Digits+1)/2*FactorBits-1:0] LeaveTable = 0,

    parameter int ProductLevels = 0,
    parameter int ProductStages = 1,
    parameter int TreeStages    = 1,

    localparam int Steps  = (Digits + Rows - 1) / Rows,
    localparam int Stages = 1 + ProductStages + TreeStages + (Steps > 1 ? Steps : 0)
) (
    input  logic                         clk_i,
    input  logic                         rst_i,
    input  logic [             Stages:0] valid_i,
    input  logic                         enter_i,
    input  logic                         leave_i,
    input  logic [ Digits*DigitBits-1:0] a_i,
    input  logic [ Digits*DigitBits-1:0] b_i,
    output logic [Digits*ColumnBits-1:0] columns_o
);

  localparam int W = DigitBits;
  localparam int F = FactorBits;
  localparam int TermBits = W + F < ColumnBits ? W + F : ColumnBits;
  localparam int Summed = ProductStages + TreeStages;
  localparam int StepBits = Steps > 1 ? $clog2(Steps) : 1;

  // The digits of b from number 1 - n up.
  function automatic logic [(2*Digits-1)*F-1:0] unwrapped(input logic [Digits*W-1:0] b);
    unwrapped = '0;
    for (int j = 0; j < Digits; j++) unwrapped[(Digits-1+j)*F+:F] = F'(b[j*W+:W]);
    for (int j = 1; j < Digits; j++) begin
      for (int i = 0; i < W; i++) if (Wrap[i]) unwrapped[(j-1)*F+:F] += F'(b[j*W+:W]) << i;
    end
  endfunction

  // In each step, a moves down and b moves up by as many digits as there are rows.
  logic [Digits*W-1:0] a_q;
  logic [(2*Digits-1)*F-1:0] b_q;
  logic [StepBits-1:0] step_q;
  logic enter_q, leave_q, goes_on;
  logic [Summed:0] stepping_q;  // as `valid_i`, but for each step

  assign goes_on = Steps > 1 && stepping_q[0] && step_q != StepBits'(Steps - 1);

  always_ff @(posedge clk_i) begin
    stepping_q <= rst_i ? '0 : {stepping_q[Summed-1:0], valid_i[0] || goes_on};
    if (valid_i[0]) begin
      a_q <= a_i;
      b_q <= unwrapped(b_i);
      step_q <= '0;
      {enter_q, leave_q} <= {enter_i, leave_i};
    end else if (goes_on) begin
      a_q <= a_q >> Rows * W;
      b_q <= b_q << Rows * F;
      step_q <= step_q + 1'b1;
    end
  end

  for (genvar k = 0; k < Digits; k++) begin : g_column
    logic [Rows*TermBits-1:0] terms;
    logic [ColumnBits-1:0] sum;

    for (genvar row = 0; row < Rows; row++) begin : g_row
      logic [F-1:0] entry;

      for (genvar step = 0; step < Steps; step++) begin : g_step
        localparam int I = step * Rows + row;
        localparam int Entry = I * (I + 1) / 2 + k;
        logic [F-1:0] own, so_far;

        if (k <= I && I < Digits) begin : g_entry
          assign own = step_q != StepBits'(step) ? '0 :
              (enter_q ? EnterTable[Entry*F+:F] : '0) | (leave_q ? LeaveTable[Entry*F+:F] : '0);
        end else begin : g_none
          assign own = '0;
        end

        if (step == 0) begin : g_first
          assign so_far = own;
        end else begin : g_later
          assign so_far = own | g_step[step-1].so_far;
        end
      end

      assign entry = g_step[Steps-1].so_far;

      isovp_karatsuba #(
          .ABits (W),
          .BBits (F),
          .Width (TermBits),
          .Levels(ProductLevels),
          .Stages(ProductStages)
      ) u_product (
          .clk_i,
          .valid_i(stepping_q[ProductStages:0]),
          .a_i    (a_q[row*W+:W]),
          .b_i    (b_q[(Digits-1+k-row)*F+:F] | entry),
          .y_o    (terms[row*TermBits+:TermBits])
      );
    end

    isovp_sum_tree #(
        .Terms   (Rows),
        .TermBits(TermBits),
        .SumBits (ColumnBits),
        .Stages  (TreeStages)
    ) u_tree (
        .clk_i,
        .valid_i(stepping_q[Summed:ProductStages]),
        .terms_i(terms),
        .sum_o  (sum)
    );

    if (Steps == 1) begin : g_at_once
      assign columns_o[k*ColumnBits+:ColumnBits] = sum;
    end else begin : g_accumulator
      // A column has a register of its own, so that its division does not see every step.
      logic [ColumnBits-1:0] so_far_q, column_q, total;

      assign total = so_far_q + sum;
      assign columns_o[k*ColumnBits+:ColumnBits] = column_q;

      always_ff @(posedge clk_i) begin
        if (rst_i || valid_i[Stages-1]) so_far_q <= '0;
        else if (stepping_q[Summed]) so_far_q <= total;
        if (valid_i[Stages-1]) column_q <= total;
      end
    end
  end

  logic unused_valid;
  assign unused_valid = ^valid_i;

endmodule
