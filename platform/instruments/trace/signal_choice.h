// Which signals a trace has: those up to a level of detail that match some patterns.
#pragma once

#include "ip/core/probe.h"
#include "platform/run/job.h"

namespace isovp {

class SignalChoice {
public:
    /// Every signal.
    SignalChoice() = default;

    /// From `trace.detail` and `trace.signals`. `automatic` is the level for `auto` without patterns.
    SignalChoice(const Job& job, Detail automatic);

    Detail detail() const { return detail_; }

    bool admit(const Signal& signal);

    /// Once all signals have been offered: throws InputError for a pattern that matched none, and if none is
    /// left.
    void check() const;

private:
    struct Pattern {
        std::string text;
        bool excludes;
        bool matched = false;
    };

    Detail detail_ = Detail::full;
    std::vector<Pattern> patterns_;
    bool starts_empty_ = false;
    std::string origin_;
    std::vector<std::string> offered_;
    bool any_admitted_ = false;
};

}  // namespace isovp
