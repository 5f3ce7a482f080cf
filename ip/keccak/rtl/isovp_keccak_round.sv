// One round of Keccak-f[1600], as in section 3.2 of FIPS 202. It has no register. Lane (x, y) is
// word x + 5y of the state's 25 words of 64 bits.
//
// Mapped on its own, a round takes the least LUTs: one for each parity, and two for each bit.
(* keep_hierarchy = "yes" *)
module isovp_keccak_round (
    input  logic [1599:0] state_i,
    input  logic [   6:0] constant_i,  // bit j is bit 2^j - 1 of the round constant
    output logic [1599:0] state_o
);

  // Algorithm 2: by how much rho rotates a lane.
  function automatic integer rho_offset(input integer lane);
    integer t, x, y, next_y;
    rho_offset = 0;
    x = 1;
    y = 0;
    for (t = 0; t < 24; t++) begin
      if (x + 5 * y == lane) rho_offset = (t + 1) * (t + 2) / 2 % 64;
      next_y = (2 * x + 3 * y) % 5;
      x = y;
      y = next_y;
    end
  endfunction

  logic [319:0] parity;
  logic [1599:0] moved;  // after theta, rho and pi
  logic [63:0] iota;

  assign parity = state_i[0+:320] ^ state_i[320+:320] ^ state_i[640+:320] ^ state_i[960+:320] ^
      state_i[1280+:320];

  always_comb begin
    iota = '0;
    for (int j = 0; j < 7; j++) iota[2**j-1] = constant_i[j];
  end

  for (genvar x = 0; x < 5; x++) begin : g_x
    logic [63:0] right, theta;
    assign right = parity[64*((x+1)%5)+:64];
    assign theta = parity[64*((x+4)%5)+:64] ^ {right[62:0], right[63]};

    for (genvar y = 0; y < 5; y++) begin : g_y
      localparam int Lane = x + 5 * y;
      localparam int Offset = rho_offset(Lane);
      localparam int Destination = y + 5 * ((2 * x + 3 * y) % 5);

      logic [63:0] mixed, chi;
      assign mixed = state_i[64*Lane+:64] ^ theta;
      assign moved[64*Destination+:64] = mixed << Offset | mixed >> (64 - Offset) % 64;
      assign chi = moved[64*Lane+:64] ^ ~moved[64*((x+1)%5+5*y)+:64] & moved[64*((x+2)%5+5*y)+:64];
      assign state_o[64*Lane+:64] = Lane == 0 ? chi ^ iota : chi;
    end
  end

endmodule
