// The sizes of the field ALU that follow from its settings. The package isovp_cfg includes them.

// A product with an integer passes the adder twice for each of 32 bits, or as often as it takes to
// fill ScaleLatency.
localparam int ScalePasses = ScaleLatency > 64 * AddLatency ? (ScaleLatency + AddLatency - 1) / AddLatency : 64;

// Elements are below twice this multiple of p.
localparam int PrimeShift = QuotientBits > 0 ? QuotientBits - 1 : 0;
localparam logic [ElementBits-1:0] ShiftedPrime = Prime << PrimeShift;

// An adder has a result port for each latency that a sum can have. Multipliers whose products can be
// p or more share a port, which also leads to the adders. They must all take ProductLatency cycles.
localparam int AdderPorts = 1 + SubtractExtra + CorrectionExtra;
localparam int MultiplierPorts = QuotientBits > 0 ? 1 : Multipliers;
localparam int ResultPorts = MultiplierPorts + Adders * AdderPorts;

// At most so many operations have started by a cycle and end in a later one: one for each stage of a
// sum, one that holds each other adder, and the products.
localparam int FaluPlaces = AddLatency + AdderPorts - 1 + Adders - 1 + Multipliers * ProductsInFlight;
