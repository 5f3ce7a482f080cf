// The whole coprocessor's RTL without firmware: its single field operations, through its bus, as a CPU would
// ask for them. The model beside the RTL checks what comes of them.
#pragma once

#include <memory>

#include "platform/rtl/rtl_blocks.h"

namespace isovp {

/// Make it before the kernel first runs, which a FaluBench has it do.
class BusBench {
public:
    /// `rtl` and `rom` must outlive it. Throws InputError if commands may name too few slots.
    BusBench(RtlBlocks& rtl, const CoprocessorConfig& config, const RomImage& rom, std::uint64_t seed);
    ~BusBench();

    /// From `start` on, gives each pair to each operation, until the RTL fails. Returns the last pair. Call
    /// it once.
    std::pair<Element, Element> run(const OperandStream& operands, Picoseconds start);

    Cycles now() const;

private:
    class Cpu;
    std::unique_ptr<Cpu> cpu_;
};

}  // namespace isovp
