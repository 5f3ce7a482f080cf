// The sizes of the field ALU that follow from its settings. The package isovp_cfg includes them.

// An adder has a result port for moves, one for products with an integer, and one for each
// latency that a sum can have.
localparam int SumPorts = 1 + SubtractExtra + CorrectionExtra;
localparam int AdderPorts = 2 + SumPorts;
localparam int ResultPorts = Multipliers + Adders * AdderPorts;

// At most so many operations have started and have not ended in an earlier cycle.
localparam int FaluPlaces = AddLatency + SumPorts - 1 + Adders + Multipliers * ProductsInFlight;
