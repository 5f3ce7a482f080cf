#include "ip/fsm/scoreboard.h"

namespace isovp {

void Scoreboard::make_room_for_writes() {
    constexpr std::size_t least_room = 64;
    pending_.reserve(2 * pending_writes().size() + least_room);
}

void Scoreboard::add_to(TimingState& state) {
    ports_.add_to(state);
    state.bookings.insert(state.bookings.end(), {&now_, &drained_});
    state.counters.insert(state.counters.end(), {&reads_, &writes_});
    for (Cycles& cycles : cycles_) state.counters.push_back(&cycles);
}

void Scoreboard::connect(ProbeListener& listener, const Clock& clock) {
    state_.connect(listener, clock,
                   Signal::named("controller", "state", Detail::operations,
                                 {controller_state_names.begin(),
                                  controller_state_names.begin() + scoreboard_state_count}));
    reading_.connect(listener, clock, {"ram", "read"});
    writing_.connect(listener, clock, {"ram", "write"});
}

}  // namespace isovp
