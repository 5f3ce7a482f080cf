#include "ip/fsm/scoreboard.h"

namespace isovp {

void Scoreboard::connect(ProbeListener& listener, const Clock& clock) {
    state_.connect(listener, clock,
                   Signal::named("controller", "state", Detail::operations,
                                 {controller_state_names.begin(), controller_state_names.end()}));
    reading_.connect(listener, clock, {"ram", "read"});
    writing_.connect(listener, clock, {"ram", "write"});
}

}  // namespace isovp
