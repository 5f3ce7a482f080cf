// Test vector leakage assessment: a fixed secret against random ones, on simulated power traces.
#pragma once

#include "platform/run/job.h"

namespace isovp {

constexpr double t_threshold = 4.5;

struct TvlaPlan {
    unsigned traces;
    Cycles cycles;
    std::optional<std::string> from;  ///< a function
    bool fixed_only;                  ///< both classes get the fixed secret, as a control
};

struct TvlaResult {
    struct Place {
        std::string function;
        std::string location;
        bool on_coprocessor;
        double t;  ///< its greatest
    };

    /// For each of the CPU's cycles, and for each of the coprocessor's: the smaller |t| of two independent
    /// halves of the traces. It is 0 where their signs differ.
    std::array<std::vector<double>, 2> t;
    std::vector<Place> places;  ///< all that ran in the window, the greatest t first
    unsigned traces = 0;
    std::string cut_off;  ///< why there are fewer traces than planned, if there are
};

/// It changes what the job writes to the firmware.
/// Throws InputError if the window never opens, or the firmware marks no secret.
TvlaResult run_tvla(Job& job, const TvlaPlan& plan);

}  // namespace isovp
