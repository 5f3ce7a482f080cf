// The whole coprocessor's RTL without firmware: its single field operations, through its bus, as a CPU would
// ask for them. The model beside the RTL checks what comes of them.
#pragma once

#include <memory>

#include "platform/rtl/rtl_blocks.h"

namespace isovp {

/// Make it before the kernel first runs, which a FaluBench has it do.
class BusBench {
public:
    /// `rtl` and `rom` must outlive it. Throws InputError if commands may name no slot.
    BusBench(RtlBlocks& rtl, const CoprocessorConfig& config, const RomImage& rom, std::uint64_t seed);
    ~BusBench();

    /// From `start` on, gives each pair to each operation, until the RTL fails. Call it once, in place of
    /// `rtl.finish`.
    RtlOutcome run(const OperandStream& operands, Picoseconds start);

private:
    class Cpu;
    std::unique_ptr<Cpu> cpu_;
};

/// Gives the corner cases to a coprocessor that has RTL of the user's in it, and does nothing for any other.
/// It uses a worker, so this process must not have elaborated yet, and still can.
RtlOutcome try_corner_cases(const RtlConfig& rtl, const CoprocessorConfig& config, const RomImage& rom);

}  // namespace isovp
