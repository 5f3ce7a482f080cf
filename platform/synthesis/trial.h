// One unit of a design, to be compared with its gates: a multiplier, or the whole coprocessor.
#pragma once

#include <memory>
#include <optional>

#include "platform/run/job.h"
#include "platform/synthesis/design.h"
#include "platform/synthesis/netlist.h"
#include "platform/synthesis/stimulus.h"

namespace isovp {

struct Exercise {
    Stimulus stimulus;
    unsigned products = 0;     ///< in the measured cycles
    std::vector<Usage> usage;  ///< by the model in those cycles, with its clock gates
    std::string description;   ///< a sentence on where the operands came from
};

/// All of it throws InputError. `job` must outlive a trial.
class Trial {
public:
    virtual ~Trial() = default;

    virtual std::string name() const = 0;
    virtual GateDesign design() const = 0;

    /// By the model, with no activity.
    virtual std::vector<Usage> parts() const = 0;
    virtual double highest_mhz(const ClockLimits& limits) const = 0;

    /// The part in which a register or a port of the gates lies, as in "multiplier".
    virtual std::string part_of(const std::string& signal) const = 0;

    /// It may simulate the job, which a process can do only once, and changes the job's RTL for that.
    /// Nothing for RTL that does not keep the model's cycles.
    virtual std::optional<Exercise> exercise(const Netlist& netlist, unsigned products) const = 0;
};

/// `can_run` tells whether the job has firmware for its prime and a coprocessor.
std::unique_ptr<Trial> multiplier_trial(Job& job, bool can_run);
std::unique_ptr<Trial> coprocessor_trial(Job& job);

}  // namespace isovp
