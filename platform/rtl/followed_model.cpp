#include "platform/rtl/followed_model.h"

namespace isovp {

FollowedModel::FollowedModel(const CoprocessorConfig& config, const RomImage& rom, CycleFollower& follower,
                             RtlCheck& check)
    : ModelWrapper(config, rom, check), follower_(follower) {
    follower.attach(model());
}

bool FollowedModel::advance(Picoseconds time) {
    const bool idle = model().advance(time);
    tell_until(clock().cycle_at(time));
    return idle;
}

void FollowedModel::tell(Cycles end, bool interrupt) {
    if (end <= told_) return;
    follower_.follow(told_, end, interrupt && interrupt_enabled_, access_ ? &*access_ : nullptr);
    told_ = end;
}

// The model must have done all that happens before `end`. With no new command, the line can only rise.
void FollowedModel::tell_until(Cycles end) {
    tell(std::min(end, model().queue().idle_at()), false);
    tell(end, true);
}

void FollowedModel::access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const Picoseconds request = kernel_time() + delay.value();
    advance(request);
    BusAccess& access = access_.emplace(payload);
    access.start = clock().cycle_at(request);
    const Dispatcher& queue = model().queue();
    const bool was_idle = queue.idle_at() <= access.start;
    const std::uint64_t accepted = queue.accepted();

    access_model(payload, delay);
    const Picoseconds ended = kernel_time() + delay.value();
    access.end = clock().cycle_at(ended) - 1;
    access.refused = !payload.is_response_ok();
    if (!access.writes && !access.refused) access.take_data(payload);

    // An access takes effect at the end of its cycle, and so changes the line only in the next.
    const auto sets_bit_0_of = [&](const Register& target) {
        return access.writes && !access.refused && access.address == target.offset &&
               (access.data >> access.shift() & 1) != 0;
    };
    const Dispatcher::Commands unfinished = queue.unfinished();
    if (queue.accepted() != accepted && unfinished.begin() + 1 == unfinished.end()) {
        tell(access.end, false);
        tell(access.end + 1, true);
    } else if (sets_bit_0_of(register_map::control)) {
        tell(access.end + 1, was_idle);
    }
    advance(ended);
    if (access.writes && !access.refused && access.address == register_map::interrupt.offset)
        interrupt_enabled_ = sets_bit_0_of(register_map::interrupt);
    access_.reset();
}

}  // namespace isovp
