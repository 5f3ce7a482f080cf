#include "platform/instruments/debug/replay/rewind.h"

namespace isovp {
namespace {

/// One step back is seldom the last. So a replay leaves a checkpoint this many steps before its destination.
constexpr std::uint64_t steps_from_last_checkpoint = 20'000;

}  // namespace

void Rewind::start(Goal goal, Moment origin, bool at_watchpoint) {
    const Checkpoints& checkpoints = past_.checkpoints();
    if (!checkpoints.obstacle().empty() || !checkpoints.latest(origin, /*inclusive=*/false)) return;
    *plan_ = {Phase::none, goal, origin, at_watchpoint, origin, origin, std::nullopt};
    if (goal != Goal::cpu_step) return search_before(origin);
    plan_->destination = {{origin.is_of_coprocessor() ? origin.step : origin.step - 1}, {Thread::cpu}};
    travel();
}

void Rewind::search_before(Moment end) {
    const std::optional<Moment> begin = past_.checkpoints().latest(end, /*inclusive=*/false);
    if (!begin) {
        plan_->destination = {end, Stop::at_start_of_history()};
        return travel();
    }
    plan_->phase = Phase::search;
    plan_->begin = *begin;
    plan_->end = end;
    past_.go_back(*begin);
}

// After a journal has run full, the first checkpoint may lie after the CPU's last stop.
void Rewind::travel() {
    const std::optional<Moment> checkpoint =
        past_.checkpoints().latest(plan_->destination->moment, /*inclusive=*/true);
    plan_->phase = checkpoint ? Phase::travel : Phase::none;
    if (checkpoint) past_.go_back(*checkpoint);
}

void Rewind::begin_replay(Moment moment) {
    accesses_ = {};
    const std::uint64_t last_step = plan_->phase == Phase::travel ? plan_->destination->moment.step : 0;
    if (last_step > moment.step + 2 * steps_from_last_checkpoint)
        past_.want_checkpoint(last_step - steps_from_last_checkpoint);
}

Moment Rewind::next_appointment() const {
    if (plan_->phase == Phase::travel) return plan_->destination->moment;
    return accesses_[index_of(Thread::cpu)] ? Moment() : plan_->end;
}

// On the way to a stop in a routine, the values that its variables had must be kept.
bool Rewind::needs_coprocessor() const {
    return plan_->phase == Phase::travel ? plan_->destination->moment.is_of_coprocessor()
                                         : plan_->goal == Goal::coprocessor_step;
}

std::optional<Stop> Rewind::visit(const Arrival& arrival) {
    if (plan_->phase == Phase::travel) return approach(arrival);
    if (!search(arrival)) return std::nullopt;
    if (plan_->destination && plan_->destination->moment == arrival.moment) return approach(arrival);
    return visit_end();
}

/// Returns whether the stretch is over. An access just before its end makes it a little longer.
bool Rewind::search(const Arrival& arrival) {
    const auto& [moment, thread, at_breakpoint, watch] = arrival;
    const bool steps = plan_->goal == Goal::coprocessor_step;
    std::optional<Access>& access = accesses_[index_of(thread)];
    if (access && access->moment < moment) {
        if (plan_->origin_is_reported ? moment < plan_->origin : moment <= plan_->origin)
            plan_->destination = {moment, {thread, gdb_signal::trap, access->hit}};
        access.reset();
    }
    if (moment < plan_->end && (!steps || thread == Thread::coprocessor)) {
        if (steps || at_breakpoint) plan_->destination = {moment, {thread}};
        if (watch) access = {moment, *watch};
    }
    return plan_->origin <= moment || (plan_->end <= moment && !accesses_[0] && !accesses_[1]);
}

void Rewind::note_access(Moment moment, WatchHit hit) {
    if (plan_->phase == Phase::search && plan_->goal == Goal::last_point && moment < plan_->end)
        accesses_[index_of(Thread::cpu)] = {moment, hit};
}

std::optional<Stop> Rewind::approach(const Arrival& arrival) {
    Destination& destination = *plan_->destination;
    if (arrival.moment < destination.moment) return std::nullopt;
    const bool steps_over_access = plan_->goal == Goal::cpu_step && arrival.watch &&
                                   !plan_->origin_is_reported && !plan_->origin.is_of_coprocessor() &&
                                   arrival.moment < plan_->origin;
    if (steps_over_access) {
        destination = {plan_->origin, {Thread::cpu, gdb_signal::trap, arrival.watch}};
        return std::nullopt;
    }
    cancel();
    Stop stop = destination.stop;
    stop.thread = arrival.thread;
    return stop;
}

Stop Rewind::visit_end() {
    if (searches() && plan_->destination) {
        travel();
    } else if (searches()) {
        search_before(plan_->begin);
    }
    cancel();
    return plan_->destination->stop;
}

}  // namespace isovp
