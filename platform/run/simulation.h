// One run of a job: elaborates the SoC, drives the kernel in slices, and collects the report.
// SystemC elaborates once, so a process can hold only one Simulation, ever.
#pragma once

#include <functional>
#include <memory>

#include "platform/run/instrument.h"
#include "platform/run/job.h"

namespace isovp {

class Simulation {
public:
    /// Each may be left out.
    struct Observers {
        std::function<void(char)> console;
        std::function<void(char)> errors;  ///< the firmware's standard error
        std::function<void()> between_slices;
        std::vector<Instrument*> instruments;
    };

    /// Throws InputError if the routines have a mistake or do not fit. `job` must outlive it.
    Simulation(const Job& job, Observers observers);
    ~Simulation();

    Report run();

private:
    class Run;
    std::unique_ptr<Run> run_;
};

}  // namespace isovp
