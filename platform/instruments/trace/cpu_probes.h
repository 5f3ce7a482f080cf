// Where the firmware is: its region, its function at each sample, and in full detail each instruction.
#pragma once

#include "ip/core/probe.h"
#include "platform/cpu/core.h"
#include "platform/debug/symbols.h"
#include "platform/soc/sampler.h"

namespace isovp {

class CpuProbes final : private InstructionObserver {
public:
    CpuProbes(Soc& soc, Sampler& sampler, ProbeListener& listener);

    /// Lets the CPU run at full speed again. Only between slices.
    void release();

private:
    void before(const Instruction& instruction, Cycles now) override;
    void trapped(const Trap& trap) override;
    void follow_regions(ProbeListener& listener);
    std::size_t function_code(std::uint64_t pc) const;

    Soc& soc_;
    Symbols symbols_;
    std::vector<std::string> regions_;
    Probe pc_;
    Probe word_;
    Probe function_;
    Probe trap_;
    Probe cause_;
    std::array<Probe, interrupts_by_priority.size()> interrupts_;
    bool shows_interrupts_ = false;
};

}  // namespace isovp
