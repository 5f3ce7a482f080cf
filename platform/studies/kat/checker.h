// Runs known answers through the SoC.
#pragma once

#include <boost/json/array.hpp>

#include <functional>

#include "platform/run/report.h"
#include "platform/scenario/settings.h"
#include "platform/studies/kat/known_answers.h"

namespace isovp {

struct Verdict {
    std::string name;  ///< of the known answer
    Status status = Status::passed;
    std::string message = {};
    double time_s = 0;  ///< simulated, of all its runs
};

struct KatResults {
    Status status = Status::passed;
    std::size_t passed = 0;
    std::size_t failed = 0;
    boost::json::array cases;
};

/// Each run takes the settings, but with the answer's operation, inputs and expectations. It reports each
/// verdict at once, and ends at a stop signal.
KatResults check_known_answers(const std::vector<KnownAnswer>& answers, const Settings& settings,
                               const std::function<void(const Verdict&)>& report);

}  // namespace isovp
