// The check `cycles`: the RTL follows the model, and each of its results, answers and interrupts must fall
// into the model's cycle.
#pragma once

#include <map>

#include "platform/rtl/differences.h"
#include "platform/rtl/followed_model.h"
#include "platform/rtl/recent_cycles.h"

namespace isovp {

class CycleChecker final : public CycleFollower, private IssueObserver {
public:
    /// `rom` and `check` must outlive it.
    CycleChecker(const CoprocessorRtl& rtl, const CoprocessorConfig& config, const RomImage& rom,
                 RtlCheck& check);

    void attach(CoprocessorMonitor& model) override { model.add_observer(*this); }
    void follow(Cycles begin, Cycles end, bool interrupt, const BusAccess* access) override;

    CoprocessorDriver& driver() { return driver_; }

private:
    void issued(const Issue& issue) override;
    void compare(Cycles cycle, bool interrupt, const BusAccess* access);
    void fail_as_missing(Cycles cycle, const std::string& what, const BusAccess* access,
                         const std::function<bool(const CoprocessorOutputs&)>& comes);
    void fail(Cycles cycle, const std::string& what, RtlFailure::Kind kind = RtlFailure::Kind::differs);

    const RomImage& rom_;
    Cycles timeout_;
    RtlCheck& check_;
    CoprocessorDriver driver_;
    RecentCycles recent_;
    std::map<Cycles, ExpectedWrite> expected_;  ///< by the cycle of the write
    CoprocessorOutputs model_;
    Cycles idle_for_ = 0;
};

}  // namespace isovp
