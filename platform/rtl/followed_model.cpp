#include "platform/rtl/followed_model.h"

namespace isovp {

FollowedModel::FollowedModel(const CoprocessorConfig& config, const RomImage& rom, CycleFollower& follower,
                             RtlCheck& check)
    : ModelWrapper(config, rom, check), follower_(follower) {
    follower.attach(model());
}

bool FollowedModel::advance(Picoseconds time) {
    const bool idle = model().advance(time);
    tell_until(clock().cycle_at(time), model().interrupt_from(time));
    return idle;
}

void FollowedModel::tell(Cycles end, bool interrupt) {
    if (end <= told_) return;
    follower_.follow(told_, end, interrupt, access_ ? &*access_ : nullptr);
    told_ = end;
}

// The model must have done all that happens before `end`. Up to the end of an access, the line can only rise.
void FollowedModel::tell_until(Cycles end, Picoseconds rise) {
    tell(rise == never ? end : std::min(end, clock().cycle_at(rise)), false);
    tell(end, true);
}

void FollowedModel::access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const Picoseconds request = kernel_time() + delay.value();
    advance(request);
    BusAccess& access = access_.emplace(payload);
    access.start = clock().cycle_at(request);

    access_model(payload, delay);
    const Picoseconds ended = kernel_time() + delay.value();
    access.end = clock().cycle_at(ended) - 1;
    access.refused = !payload.is_response_ok();
    if (!access.writes && !access.refused) access.take_data(payload);

    tell_until(access.end + 1, model().interrupt_during_access());
    model().advance(ended);
    access_.reset();
}

}  // namespace isovp
