// a * b mod p in a valid-ready pipeline of three stages. The file FAULT_FILE chooses what it does
// wrong, so that the tests compile only once.
module elastic_multiplier (
    input  logic         clk,
    input  logic         rst,
    input  logic [127:0] p,
    input  logic         in_valid,
    output logic         in_ready,
    input  logic [127:0] op__a,      // a name that gets respelled in C++
    input  logic [127:0] b,
    output logic         out_valid,
    input  logic         out_ready,
    output logic [127:0] y
);

  localparam logic [3:0] UnresetFlag = 1, UnresetValid = 2, Hazard = 3, NoStall = 4, Drowsy = 5;
  localparam logic [3:0] Corner = 6, Rare = 7;

  logic [3:0] fault[1];
  initial $readmemh(`FAULT_FILE, fault);

  // The reset is asserted at once, and released two cycles later.
  logic [1:0] awake_q;
  always_ff @(posedge clk or posedge rst) begin
    if (rst) awake_q <= '0;
    else awake_q <= {awake_q[0], 1'b1};
  end

  logic [2:0] valid_q;
  logic [127:0] stages_q[3];
  logic [7:0] idle_q;
  logic [7:0] phase_q;
  logic flag_q;
  logic spoils;

  assign in_ready = !out_valid || out_ready || fault[0] == NoStall;
  assign out_valid = valid_q[2];
  assign y = stages_q[2];

  always_comb begin
    case (fault[0])
      UnresetFlag: spoils = flag_q;
      Hazard: spoils = &valid_q;
      Drowsy: spoils = &idle_q;
      Corner: spoils = &op__a[63:0] && &b[63:0];
      Rare: spoils = b[9:0] == 10'h2a5;
      default: spoils = 1'b0;
    endcase
  end

  always_ff @(posedge clk) begin
    // It does not hold before the reset.
    assert ($onehot(phase_q));
    phase_q <= {phase_q[6:0], phase_q[7]};
    idle_q  <= in_valid ? '0 : idle_q + 8'(!(&idle_q));
    if (in_valid) flag_q <= 1'b0;
    if (in_ready && awake_q[1]) begin
      valid_q <= {valid_q[1:0], in_valid};
      if (in_valid) stages_q[0] <= 128'(256'(op__a) * 256'(b) % 256'(p)) ^ 128'(spoils);
      stages_q[1] <= stages_q[0];
      stages_q[2] <= stages_q[1];
    end
    if (!awake_q[1]) begin
      if (fault[0] != UnresetValid) valid_q <= '0;
      idle_q  <= '0;
      phase_q <= 8'd1;
    end
  end

endmodule
