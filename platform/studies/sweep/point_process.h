// Simulates one point in a process of its own, so that whatever happens to it happens to no other point.
#pragma once

#include "platform/host/worker.h"
#include "platform/scenario/settings.h"

namespace isovp {

struct PointOrder {
    std::string scenario;
    Texts overrides;
    std::string fingerprint;
};

class PointProcess {
public:
    struct Ending {
        /// For the point's file: the report, or a record that it is invalid, crashed or ran out of time.
        std::optional<std::string> file_text;
        std::string obstacle;  ///< if there is none: why the point could not be tried
    };

    /// A `timeout_s` of 0 is none.
    PointProcess(const Settings& base, const PointOrder& order, double timeout_s);

    /// Nothing while it runs.
    std::optional<Ending> poll();
    Ending wait();

    const ChildProcess& child() const { return worker_.process(); }

private:
    double timeout_s_;
    bool timed_out_ = false;
    Worker worker_;
};

}  // namespace isovp
