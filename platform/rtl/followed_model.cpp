#include "platform/rtl/followed_model.h"

namespace isovp {

FollowedModel::FollowedModel(const CoprocessorConfig& config, const RomImage& rom, CycleFollower& follower,
                             RtlCheck& check)
    : ModelWrapper(config, rom, check), follower_(follower) {
    follower.attach(model());
}

bool FollowedModel::advance(Picoseconds time) {
    const bool idle = model().advance(time);
    tell_until(clock().cycle_at(time), model().queue().idle_at());
    return idle;
}

void FollowedModel::tell(Cycles end, bool interrupt) {
    if (end <= told_) return;
    follower_.follow(told_, end, interrupt && interrupt_enabled_, access_ ? &*access_ : nullptr);
    told_ = end;
}

// The model must have done all that happens before `end`. With no new command, the line can only rise. It
// does so in the cycle after the last command's end.
void FollowedModel::tell_until(Cycles end, Cycles idle) {
    tell(idle < end ? idle + 1 : end, false);
    tell(end, true);
}

void FollowedModel::access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const Picoseconds request = kernel_time() + delay.value();
    advance(request);
    BusAccess& access = access_.emplace(payload);
    access.start = clock().cycle_at(request);
    const Dispatcher& queue = model().queue();
    const std::uint64_t accepted = queue.accepted();

    access_model(payload, delay);
    const Picoseconds ended = kernel_time() + delay.value();
    access.end = clock().cycle_at(ended) - 1;
    access.refused = !payload.is_response_ok();
    if (!access.writes && !access.refused) access.take_data(payload);

    // A write changes the line only after its last cycle.
    const Dispatcher::Commands unfinished = queue.unfinished();
    if (queue.accepted() != accepted && unfinished.begin() + 1 == unfinished.end())
        tell_until(access.end + 1, queue.last_end());
    advance(ended);
    if (access.writes && !access.refused && access.address == register_map::interrupt.offset)
        interrupt_enabled_ = (access.data >> access.shift() & 1) != 0;
    access_.reset();
}

}  // namespace isovp
