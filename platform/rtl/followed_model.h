// The model keeps the time, and a follower is told what its bus and its interrupt line do in each cycle.
#pragma once

#include "platform/rtl/model_wrapper.h"

namespace isovp {

class CycleFollower {
public:
    virtual ~CycleFollower() = default;

    virtual void attach(CoprocessorMonitor& /*model*/) {}

    /// In the cycles from `begin` to before `end`, the line has that level, and `access` is on the bus unless
    /// it is null. Each call begins where the last one ended.
    virtual void follow(Cycles begin, Cycles end, bool interrupt, const BusAccess* access) = 0;
};

class FollowedModel final : public ModelWrapper {
public:
    /// `follower` must outlive it.
    FollowedModel(const CoprocessorConfig& config, const RomImage& rom, CycleFollower& follower,
                  RtlCheck& check);

    bool advance(Picoseconds time) override;

private:
    void access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
    void tell_until(Cycles end, Picoseconds rise);
    void tell(Cycles end, bool interrupt);

    CycleFollower& follower_;
    Cycles told_ = 0;
    std::optional<BusAccess> access_;  ///< the one in progress
};

}  // namespace isovp
