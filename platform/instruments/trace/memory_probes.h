// What passes the ports of the coprocessor's ROM and RAMs.
#pragma once

#include "ip/core/task_probe.h"
#include "ip/fsm/coprocessor_config.h"
#include "ip/fsm/issue_observer.h"
#include "platform/instruments/trace/vcd_writer.h"

namespace isovp {

class CoprocessorMonitor;

class MemoryProbes final : private IssueObserver {
public:
    /// The ports of the micro-operations will be followed from `known_from` at the latest.
    MemoryProbes(CoprocessorMonitor& coprocessor, const CoprocessorConfig& config, VcdWriter& writer,
                 Picoseconds known_from);

    /// Only the CPU's window shows anything until this turns them on.
    void follow(bool on);

private:
    struct Port {
        Probe slot;
        Probe data;
    };

    void issued(const Issue& issue) override;

    CoprocessorMonitor& coprocessor_;
    const Machine& machine_;
    bool wanted_ = false;
    bool follows_ = false;
    TaskProbe opcode_;
    Probe word_;
    std::array<Port, 2> reads_;  ///< of RAM A and RAM B
    Port write_;
    Port window_;
};

}  // namespace isovp
