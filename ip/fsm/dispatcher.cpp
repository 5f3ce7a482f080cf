#include "ip/fsm/dispatcher.h"

#include <utility>

namespace isovp {
namespace {

/// Commands that have ended are dropped this many at a time, which costs the host less than a ring.
constexpr std::size_t most_ended = 64;

}  // namespace

Dispatcher::Dispatcher(Sequencer& sequencer, const RomImage& rom, unsigned depth)
    : sequencer_(sequencer), scoreboard_(sequencer.scoreboard()), rom_(rom), depth_(depth) {
    for (const CommandEntry& entry : rom.commands) counters_.push_back({entry.name});
}

Fault Dispatcher::check(std::uint32_t number, const Arguments& arguments) const {
    if (number >= rom_.commands.size() || rom_.commands[number].name.empty()) return Fault::unknown_command;
    if (waiting_ >= depth_) return Fault::queue_overflow;
    // A single operation names three slots at most, and they may overlap: it reads its operands before it
    // writes.
    const bool is_single = number < first_routine_command;
    const auto is_usable = [&](std::size_t i) {
        return static_cast<std::uint32_t>(arguments[i]) < usable_slots();
    };
    if (is_single && is_usable(0) && is_usable(1) && is_usable(2)) return Fault::none;
    const std::vector<Argument>& kinds = rom_.commands[number].arguments;
    const auto end_of = [&](std::size_t i) {
        return std::uint64_t{static_cast<std::uint32_t>(arguments[i])} + kinds[i].slots;
    };
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (kinds[i].slots == 0) continue;
        if (end_of(i) > usable_slots()) return Fault::bad_slot;
        if (is_single) continue;
        // A routine's schedule assumes that no other argument overlaps one that it writes.
        for (std::size_t j = 0; j < i; ++j) {
            const bool shared = kinds[j].slots != 0 && std::max<std::uint64_t>(arguments[i], arguments[j]) <
                                                           std::min(end_of(i), end_of(j));
            if (shared && (kinds[i].written || kinds[j].written)) return Fault::overlap;
        }
    }
    return Fault::none;
}

[[gnu::flatten]] void Dispatcher::push(std::uint32_t number, const Arguments& arguments, Cycles cycle) {
    if (fault_ == Fault::none) fault_ = check(number, arguments);
    if (fault_ != Fault::none) return;
    if (oldest_ >= most_ended) {
        commands_.erase(commands_.begin(), commands_.begin() + oldest_);
        current_ -= std::exchange(oldest_, 0);
    }
    commands_.push_back({number, arguments, accepted_++, cycle + 1});
    ++waiting_;
    if (!issuing_) blocked_until_ = 0;
    queue_.add(cycle, 1);
}

void Dispatcher::reset(Cycles cycle) {
    advance(cycle + 1);
    drop_waiting(cycle);
    if (issuing_) {
        sequencer_.cancel();
        end_issue();
    }
    fault_ = Fault::none;
}

[[gnu::noinline]] void Dispatcher::drop_waiting(Cycles cycle) {
    queue_.add(cycle, -static_cast<std::int64_t>(waiting_));
    commands_.resize(commands_.size() - std::exchange(waiting_, 0));
    room_since_ = cycle + 1;
}

[[gnu::flatten]] bool Dispatcher::step(Cycles limit) {
    while (!work(std::min(limit, sample_point.next))) {
        if (sample_point.next >= limit) return false;
        // While there is nothing to do, one sample holds for all cycles up to the limit.
        sample_point.reach(idle_at() <= sample_point.next ? limit - 1 : sample_point.next);
    }
    return true;
}

[[gnu::flatten]] void Dispatcher::work_until(Cycles cycle) {
    while (step(cycle)) {
    }
}

[[gnu::flatten]] void Dispatcher::make_room(Cycles limit) {
    while (room_at() == never && step(limit)) {
    }
}

bool Dispatcher::work(Cycles limit) {
    if (!issuing_) return dispatch(limit);
    if (!sequencer_.run(limit)) {
        blocked_until_ = scoreboard_.now();
        return false;
    }
    end_issue();
    if (sequencer_.fault() != Fault::none) {
        if (fault_ == Fault::none) fault_ = sequencer_.fault();
        drop_waiting(scoreboard_.now() - 1);
    }
    return true;
}

bool Dispatcher::dispatch(Cycles limit) {
    const Cycles cycle = waiting_ == 0 ? never : std::max(scoreboard_.now(), commands_[current_].begin);
    blocked_until_ = cycle >= limit ? cycle : 0;
    if (cycle >= limit) return false;
    Command& command = commands_[current_];
    scoreboard_.spend(ControllerState::idle, cycle);
    const CommandEntry& entry = rom_.commands[command.number];
    scoreboard_.spend(ControllerState::dispatch, cycle + dispatch_cycles(entry.arguments.size()));
    sequencer_.start({command.number, command.serial}, entry.address, command.arguments);
    command.begin = std::max(cycle, busy_until_);
    last_dispatch_ = cycle;
    room_since_ = cycle + 1;
    issuing_ = true;
    --waiting_;
    ++counters_[command.number].calls;
    queue_.add(cycle, -1);
    busy_.add(command.begin, 1);
    command_.begin(cycle, command.number);
    for (const auto& listener : on_dispatched) listener(command.number, cycle);
    return true;
}

void Dispatcher::end_issue() {
    Command& command = commands_[current_++];
    blocked_until_ = 0;
    issuing_ = false;
    busy_until_ = command.end = std::max(scoreboard_.now(), scoreboard_.drained());
    counters_[command.number].cycles += command.end - command.begin;
    // Cycles in which two commands overlap are counted for the earlier one. So they are subtracted from this
    // command's lower bound too.
    const Cycles shared = command.begin - last_dispatch_;
    command.lower_bound = sequencer_.work_bound() - std::min(sequencer_.work_bound(), shared);
    counters_[command.number].lower_bound += command.lower_bound;
    scoreboard_.go_idle();
    busy_.add(command.end, -1);
    command_.end(command.end);
    for (const auto& listener : on_issued) listener(command);
}

bool Dispatcher::uses(const Command& command, unsigned slot, bool only_to_write) const {
    if (slot >= usable_slots()) return command.number >= first_routine_command;
    const std::vector<Argument>& kinds = rom_.commands[command.number].arguments;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (slot - static_cast<unsigned>(command.arguments[i]) < kinds[i].slots &&
            (kinds[i].written || !only_to_write))
            return true;
    }
    return false;
}

std::optional<std::uint64_t> Dispatcher::last_unissued_user(unsigned slot) const {
    for (std::size_t i = commands_.size(); i-- > current_;) {
        if (uses(commands_[i], slot)) return commands_[i].serial;
    }
    return std::nullopt;
}

bool Dispatcher::is_unissued(std::uint64_t serial) const {
    return std::any_of(commands_.begin() + current_, commands_.end(),
                       [&](const Command& command) { return command.serial == serial; });
}

const CommandEntry* Dispatcher::unfinished_writer(unsigned slot) const {
    for (const Command& command : unfinished()) {
        if (uses(command, slot, true)) return &rom_.commands[command.number];
    }
    return nullptr;
}

std::uint32_t Dispatcher::status(Cycles cycle) const {
    return (idle_at() > cycle ? register_map::status_busy : 0) |
           (waiting_ >= depth_ ? register_map::status_full : 0) |
           (fault_ != Fault::none ? register_map::status_error : 0);
}

std::vector<CommandCounters> Dispatcher::counters(Cycles cycle) const {
    std::vector<CommandCounters> counters = counters_;
    for (std::size_t i = oldest_; i < current_; ++i) {
        const Command& command = commands_[i];
        counters[command.number].cycles -= command.end - std::clamp(cycle, command.begin, command.end);
        if (cycle < command.end) counters[command.number].lower_bound -= command.lower_bound;
    }
    if (issuing_) {
        const Command& command = commands_[current_];
        counters[command.number].cycles += cycle - std::min(cycle, command.begin);
    }
    return counters;
}

void Dispatcher::connect(ProbeListener& listener, const Clock& clock) {
    std::vector<std::string> names = {"none"};
    for (const CommandEntry& entry : rom_.commands) names.push_back(entry.name);
    busy_.connect(listener, clock, {"controller", "busy", 1, Detail::commands});
    command_.connect(listener, clock, Signal::named("controller", "command", Detail::commands, names));
    queue_.connect(listener, clock, {"controller", "queue", width_for(depth_), Detail::commands});
}

}  // namespace isovp
