// Where the firmware is: its region, its function at each sample, and in full detail each instruction.
#pragma once

#include "ip/core/probe.h"
#include "platform/cpu/engine/core.h"
#include "platform/firmware/symbols.h"
#include "platform/instruments/trace/sampler.h"
#include "platform/instruments/trace/trace_window.h"
#include "platform/instruments/trace/vcd_writer.h"

namespace isovp {

class CpuProbes final : private InstructionObserver {
public:
    CpuProbes(RunView& run, TraceWindow& window, Sampler& sampler, VcdWriter& writer);

    /// A CPU beside a coprocessor may wait as the window opens, and the interrupt lines that it saw before
    /// cannot be asked for then. This follows them from now on, which is `known_from` at the latest.
    void follow_interrupts(Picoseconds known_from);

    /// The window may open while the CPU waits or sleeps. This shows the instruction that began before.
    void catch_up();
    /// Lets the CPU run at full speed again.
    void release();

private:
    void before(const Instruction& instruction, Cycles now) override;
    void trapped(const TrapEvent& trap) override;
    void show(const Instruction& instruction, Cycles cycle);
    void follow_regions();
    std::size_t function_code(std::uint64_t pc) const;

    RunView& run_;
    TraceWindow& window_;
    VcdWriter& writer_;
    Symbols symbols_;
    std::vector<std::string> regions_;
    Probe pc_;
    Probe word_;
    Probe function_;
    Probe trap_;
    Probe cause_;
    std::vector<Probe> interrupts_;
    std::vector<unsigned> interrupt_signals_;  ///< those that the trace has
    std::optional<std::uint64_t> shown_step_;  ///< of the instruction that was announced last
    Cycles shown_cycle_ = 0;
};

}  // namespace isovp
