// What came of running RTL beside the model.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ip/core/probe.h"
#include "ip/fsm/microcode.h"

namespace isovp {

struct RtlFailure {
    enum class Kind {
        differs,  ///< from the model
        stopped,  ///< it does not answer, or has ended the simulation
    };

    /// The cycles that a waveform needs in order to show it.
    struct Stretch {
        Cycles first;
        Cycles last;
    };

    Kind kind;
    std::string message;
    std::optional<Stretch> stretch = {};
    bool under_stress = false;  ///< it came from a test that `measure` repeats, and not from the firmware
};

struct IssuedOperation {
    Cycles cycle;
    std::uint32_t address;
    MicroOp op;
};

/// One signal in the last cycles before a failure.
struct RtlTrace {
    Signal signal;
    std::vector<std::pair<Cycles, std::vector<Word>>> values;
};

struct RtlOutcome {
    Cycles cycles = 0;  ///< that were simulated, in all instances together
    std::uint64_t results_checked = 0;
    std::uint64_t corner_cases = 0;  ///< pairs of operands that a user's RTL got beside the firmware's
    /// The latencies of a multiplier's RTL, for the run's own operands.
    Cycles shortest_product = never;
    Cycles longest_product = 0;
    Cycles end = 0;  ///< the last cycle of a test that needs no firmware
    std::optional<RtlFailure> failure;

    // After a failure of the coprocessor's RTL.
    std::vector<IssuedOperation> last_operations;
    std::vector<RtlTrace> waveform;
};

/// A failure is found deep inside an access of the CPU, through which no exception can pass. So it is
/// recorded here, and the model goes on alone until the run has been stopped.
struct RtlCheck {
    RtlOutcome outcome;
    std::function<void()> on_failure;

    bool failed() const { return outcome.failure.has_value(); }

    /// Only the first counts.
    void fail(RtlFailure failure) {
        if (failed()) return;
        outcome.failure = std::move(failure);
        if (on_failure) on_failure();
    }
};

}  // namespace isovp
