// The settings of the coprocessor, which `isovp rtl` writes, and the sizes that follow from them.
package isovp_cfg;

  `include "isovp_settings.svh"
  `include "isovp_falu_sizes.svh"

  // A plain residue fills whole words of 64 bits.
  localparam int PlainBits = (PrimeBits + 63) / 64 * 64;
  localparam int SlotBits = RamSlots > 1 ? $clog2(RamSlots) : 1;
  localparam int RomAddressBits = $clog2(RomWords);

  // The number of results on their way grows only in a cycle in which none is written, and then all
  // of them are in a pipeline. So the result buffer needs one entry for each place in a pipeline.
  // Nor can more results be in pipelines than can issue, one a cycle, during the longest operation.
  localparam int Places = RamLatency + FaluPlaces;
  localparam int Results = Places < RamLatency + LongestLatency + 2 ? Places : RamLatency + LongestLatency + 2;
  localparam int TagBits = $clog2(Results);

  // While one result is on its way, a command can be dispatched in every cycle, and none of them
  // ends. Commands are numbered in turn, with one bit more than it takes to tell those apart.
  localparam int LongestOperation = RamLatency + 1 + LongestLatency + Results;
  localparam int SerialBits = $clog2(QueueDepth + LongestOperation + 2) + 1;

endpackage
