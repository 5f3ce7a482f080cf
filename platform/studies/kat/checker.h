// Runs a known answer through the SoC.
#pragma once

#include "platform/run/report.h"
#include "platform/scenario/settings.h"
#include "platform/studies/kat/known_answers.h"

namespace isovp {

struct Verdict {
    Status status = Status::passed;
    std::string message;
    double time_s = 0;  ///< simulated, of all its runs
};

/// Each run takes the settings, but with the answer's operation, inputs and expectations.
Verdict check_known_answer(const KnownAnswer& answer, const Settings& settings);

}  // namespace isovp
