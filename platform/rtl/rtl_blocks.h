// The RTL that takes part in a run. It makes the SoC's coprocessor, and collects what the checks find.
#pragma once

#include <memory>

#include "ip/fsm/accelerator.h"
#include "ip/fsm/coprocessor_config.h"
#include "platform/rtl/coprocessor_rtl.h"
#include "platform/rtl/multiplier_rtl.h"
#include "platform/rtl/operand_stream.h"

namespace isovp {

class CoprocessorDriver;
class CycleFollower;
class RtlMultipliers;

/// At most one of the three is set.
struct RtlConfig {
    std::optional<MultiplierRtl> multiplier;
    std::optional<CoprocessorRtl> coprocessor;
    CycleFollower* recorder = nullptr;  ///< it gets the model's cycles, for a test bench

    bool any() const { return multiplier || coprocessor || recorder != nullptr; }
};

class RtlBlocks {
public:
    /// `config` must outlive it, and it must outlive the coprocessor. `halt` is called at the first failure.
    RtlBlocks(const RtlConfig& config, std::function<void()> halt);
    ~RtlBlocks();

    /// The same, with the RTL as its multipliers if there is such RTL. Call it once at most.
    CoprocessorConfig with_multipliers(CoprocessorConfig config);

    /// `rom` must outlive the coprocessor.
    std::unique_ptr<Accelerator> make_coprocessor(const CoprocessorConfig& config, const RomImage& rom);

    /// Adds the RTL's own signals to a trace.
    void connect(ProbeListener& listener);

    /// After the coprocessor has advanced to `time`.
    void advance(Picoseconds time);

    void fail(RtlFailure failure) { check_.fail(std::move(failure)); }
    bool failed() const { return check_.failed(); }

    /// Once, after the last `advance`. A multiplier's RTL then also gets the products of `more`.
    RtlOutcome finish(const OperandStream& more = {});

private:
    const RtlConfig& config_;
    RtlCheck check_;
    std::unique_ptr<RtlMultipliers> multipliers_;
    std::unique_ptr<CycleFollower> checker_;
    CoprocessorDriver* driver_ = nullptr;  ///< of the coprocessor's RTL
    std::optional<Clock> clock_;
};

}  // namespace isovp
