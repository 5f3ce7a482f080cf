// Wires for signals that steer a wide datapath. Synthesis does not look through them, so it computes
// each signal once. It would otherwise copy that logic into every bit's LUTs, to save a level.
(* keep_hierarchy *)
module isovp_steering #(
    parameter int Width = 1
) (
    input  logic [Width-1:0] signals_i,
    output logic [Width-1:0] signals_o
);

  assign signals_o = signals_i;

endmodule
