// The last cycles of the model and of the RTL, which explain a difference between them.
#pragma once

#include <deque>

#include "platform/rtl/coprocessor_driver.h"
#include "platform/rtl/rtl_outcome.h"

namespace isovp {

class RecentCycles {
public:
    /// The model issues ahead of the RTL.
    void issued(const IssuedOperation& operation) { operations_.push_back(operation); }

    /// `model_cycle` is how far the RTL has got on the model's time.
    void record(Cycles cycle, Cycles model_cycle, const BusAccess* access, const CoprocessorOutputs& model,
                const CoprocessorOutputs& rtl);

    /// Adds the last micro-operations and the waveform.
    void explain(RtlOutcome& outcome) const;

private:
    static constexpr std::size_t kept_cycles = 512;
    static constexpr std::size_t kept_operations = 8;

    struct Sample {
        Cycles cycle = 0;
        std::optional<BusAccess> access;
        CoprocessorOutputs model;
        CoprocessorOutputs rtl;
    };

    std::vector<Sample> samples_{kept_cycles};  ///< a ring
    std::uint64_t count_ = 0;
    std::deque<IssuedOperation> operations_;
    Cycles model_cycle_ = 0;
};

}  // namespace isovp
