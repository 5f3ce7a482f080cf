// Reads the SoC's counters as each module's structure and activity, which give energy and area.
#pragma once

#include <vector>

#include "platform/run/job.h"
#include "platform/run/report.h"

namespace isovp {

class Soc;

class Meter {
public:
    /// Both must outlive it.
    Meter(const Job& job, Soc& soc) : job_(job), soc_(soc) {}

    // Of every module, up to `time`.
    std::vector<Usage> usage(Picoseconds time);
    std::vector<ModuleEnergy> energy(Picoseconds time);

    /// The usage so far of the CPU, its bus and its memory, and of the vector and Keccak units, which work
    /// only when the CPU asks.
    std::vector<Usage> cpu_side_usage(const CoreCounters& core) const;
    /// Adds that of users' devices, which keep step with the CPU.
    std::vector<Usage> with_user_devices(std::vector<Usage> cpu_side, Picoseconds time) const;
    /// Joins that with the coprocessor's. Clocks that are not gated have run up to `time`.
    std::vector<Usage> joint_usage(std::vector<Usage> cpu_side, std::vector<Usage> coprocessor,
                                   Picoseconds time) const;

    // Both are empty if there is none.
    CoprocessorCounters coprocessor_counters(Picoseconds time);
    std::vector<Usage> coprocessor_usage(Picoseconds time);

    /// The time for which the CPU has handed over commands and operands, or asked for results. Waiting is not
    /// part of it.
    Picoseconds communication_time() const;

private:
    const Job& job_;
    Soc& soc_;
};

}  // namespace isovp
