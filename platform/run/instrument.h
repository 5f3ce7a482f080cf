// Something that watches a run: a debugger, a profiler, a log. None may change a figure.
#pragma once

#include "platform/report/report.h"

namespace isovp {

class Soc;

class Instrument {
public:
    virtual ~Instrument() = default;

    /// Before the first instruction. The SoC lives until `finish` has returned.
    virtual void attach(Soc& soc) = 0;

    /// Between two slices of the kernel's time, and once the CPU has halted. A text is a reason to end the
    /// run.
    virtual std::string poll() { return ""; }

    /// Whether the kernel must go on in slices even while the whole SoC sleeps.
    virtual bool needs_slices() const { return false; }

    /// The report is complete, but for what instruments add to it.
    virtual void finish(Report& /*report*/) {}
};

}  // namespace isovp
