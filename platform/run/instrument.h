// Something that watches a run: a debugger, a profiler, a log. None may change a figure.
#pragma once

#include "platform/run/report.h"
#include "platform/run/run_view.h"

namespace isovp {

class Instrument {
public:
    /// Instruments are attached, polled and finished in the order of their stages. So they can be given in
    /// any order.
    enum class Stage {
        explain,    ///< completes the report's message, which the others may pass on
        control,    ///< may stop and move the CPU before the others see an instruction
        measure,    ///< supplies other instruments with samples, or with a window
        summarise,  ///< supplies other instruments with what it makes of those
        watch,
    };

    virtual ~Instrument() = default;

    virtual Stage stage() const { return Stage::watch; }

    /// Before the first instruction. The view lives until `finish` has returned.
    virtual void attach(RunView& run) = 0;

    /// Between two slices of the kernel's time, and once the CPU has halted. A text is a reason to end the
    /// run.
    virtual std::string poll() { return ""; }

    /// The most time that may pass until the next poll, unless the whole SoC sleeps.
    virtual Picoseconds longest_slice() const { return never; }

    /// Whether the kernel must go on in slices even while the whole SoC sleeps.
    virtual bool needs_slices() const { return false; }

    /// The report is complete, except for what instruments add to it.
    virtual void finish(Report& /*report*/) {}
};

}  // namespace isovp
