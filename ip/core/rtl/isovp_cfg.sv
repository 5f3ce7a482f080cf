// The settings of the coprocessor, which `isovp rtl` writes, and the sizes that follow from them.
package isovp_cfg;

  `include "isovp_settings.svh"
  `include "isovp_falu_sizes.svh"

  // A plain residue fills whole words of 64 bits.
  localparam int PlainBits = (PrimeBits + 63) / 64 * 64;
  localparam int SlotBits = RamSlots > 1 ? $clog2(RamSlots) : 1;
  localparam int RomAddressBits = $clog2(RomWords);
  localparam int RegisterBits = $clog2(Registers);
  localparam int ConstantWords = (ElementBits + 127) / 128;

  // The number of results on their way grows only in a cycle in which none is written, and then all
  // of them are in a pipeline. So the result buffer needs one entry for each place in a pipeline.
  // Nor can more results be in pipelines than can issue, one a cycle, during the longest operation.
  // With a single port, each stays for a cycle more.
  localparam int Results =
      RamLatency + (FaluPlaces < LongestLatency + 2 ? FaluPlaces : LongestLatency + 2) + (SinglePort ? 1 : 0);
  localparam int TagBits = $clog2(Results);

endpackage
