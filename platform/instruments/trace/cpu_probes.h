// Where the firmware is: its region, its function at each sample, and in full detail each instruction.
#pragma once

#include "ip/core/probe.h"
#include "platform/cpu/engine/core.h"
#include "platform/firmware/symbols.h"
#include "platform/instruments/trace/sampler.h"

namespace isovp {

class CpuProbes final : private InstructionObserver {
public:
    CpuProbes(RunView& run, Sampler& sampler, ProbeListener& listener);

    /// Lets the CPU run at full speed again. Only between slices.
    void release();

private:
    void before(const Instruction& instruction, Cycles now) override;
    void trapped(const TrapEvent& trap) override;
    void follow_regions(ProbeListener& listener);
    std::size_t function_code(std::uint64_t pc) const;

    RunView& run_;
    Symbols symbols_;
    std::vector<std::string> regions_;
    Probe pc_;
    Probe word_;
    Probe function_;
    Probe trap_;
    Probe cause_;
    std::vector<Probe> interrupts_;
    bool shows_interrupts_ = false;
};

}  // namespace isovp
