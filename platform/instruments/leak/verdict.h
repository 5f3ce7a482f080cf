// What a check for leaks has found, as text and as JSON.
#pragma once

#include <boost/json/object.hpp>

#include "platform/instruments/leak/taint_tracker.h"
#include "platform/instruments/leak/tvla.h"

namespace isovp {

struct LeakVerdict {
    Status status;
    std::string message;
    std::string text;  ///< the findings, for a terminal
    boost::json::object fields;
};

LeakVerdict timing_verdict(const Report& report, const TaintTracker& tracker);
LeakVerdict power_verdict(const TvlaPlan& plan, const TvlaResult& result);

}  // namespace isovp
