#include "ip/fsm/scoreboard.h"

namespace isovp {
namespace {

Cycles longest_latency(const FaluConfig& falu, UnitTiming multiplier) {
    return std::max({multiplier.latency + multiplier.interval, longest_addition(falu), falu.scale_latency});
}

}  // namespace

// A result is held back by at most as many cycles as there are operations in flight: hence twice the latency.
Scoreboard::Scoreboard(const Machine& machine, unsigned slots, UnitTiming multiplier)
    : machine_(machine),
      readable_(slots),
      write_cycles_(Cycles{1} << width_for(
                        2 * (machine.operand_delay(true) + longest_latency(machine.falu, multiplier))),
                    never),
      write_mask_(write_cycles_.size() - 1) {}

void Scoreboard::connect(ProbeListener& listener, const Clock& clock) {
    state_.connect(listener, clock,
                   Signal::named("controller", "state", Detail::operations,
                                 {controller_state_names.begin(), controller_state_names.end()}));
    reading_.connect(listener, clock, {"ram", "read"});
    writing_.connect(listener, clock, {"ram", "write"});
}

}  // namespace isovp
