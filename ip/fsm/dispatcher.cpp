#include "ip/fsm/dispatcher.h"

#include <utility>

namespace isovp {
namespace {

/// Commands that have ended are dropped about this many at a time, which costs the host less than a ring.
constexpr std::size_t most_ended = 64;

constexpr bool is_quick(std::uint32_t number) { return number < 1U << register_map::quick_command_bits; }

}  // namespace

Dispatcher::Dispatcher(Sequencer& sequencer, const RomImage& rom, unsigned depth)
    : sequencer_(sequencer),
      scoreboard_(sequencer.scoreboard()),
      rom_(rom),
      depth_(depth),
      usable_slots_(rom.scratch_base) {
    for (const CommandEntry& entry : rom.commands)
        kinds_.push_back({entry.address, static_cast<std::uint32_t>(entry.arguments.size())});
}

Fault Dispatcher::check(std::uint32_t number, const Arguments& arguments) const {
    if (!is_quick(number) && (number >= rom_.commands.size() || rom_.commands[number].name.empty()))
        return Fault::unknown_command;
    if (waiting_ >= depth_) return Fault::queue_overflow;
    const auto is_usable = [&](std::size_t i) {
        return static_cast<std::uint32_t>(arguments[i]) < usable_slots();
    };
    const bool is_plain = is_quick(number) && is_usable(0) && is_usable(1) && is_usable(2);
    return is_plain ? Fault::none : check_slots(number, arguments);
}

[[gnu::noinline, gnu::cold]] Fault Dispatcher::check_slots(std::uint32_t number, Arguments arguments) const {
    const std::vector<Argument>& kinds = rom_.commands[number].arguments;
    const auto end_of = [&](std::size_t i) {
        return std::uint64_t{static_cast<std::uint32_t>(arguments[i])} + kinds[i].slots;
    };
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (kinds[i].slots == 0) continue;
        if (end_of(i) > usable_slots()) return Fault::bad_slot;
        // A single operation reads its operands before it writes, so they may overlap.
        if (number < first_routine_command) continue;
        // A routine's schedule assumes that no other argument overlaps one that it writes.
        for (std::size_t j = 0; j < i; ++j) {
            const bool shared = kinds[j].slots != 0 && std::max<std::uint64_t>(arguments[i], arguments[j]) <
                                                           std::min(end_of(i), end_of(j));
            if (shared && (kinds[i].written || kinds[j].written)) return Fault::overlap;
        }
    }
    return Fault::none;
}

template <class Policy>
void Dispatcher::push(std::uint32_t number, const Arguments& arguments, Cycles cycle) {
    if (fault_ == Fault::none) fault_ = check(number, arguments);
    if (fault_ != Fault::none) return;
    if (beyond_ == commands_.data() + commands_.size()) make_room_for_commands(cycle);
    *beyond_++ = {number, arguments, accepted_++, cycle + 1};
    ++waiting_;
    if (!issuing_) blocked_until_ = next_dispatch();
    if (Policy::may_be_watched) queue_.add(cycle, 1);
}

[[gnu::noinline, gnu::cold]] void Dispatcher::make_room_for_commands(Cycles cycle) {
    retire(cycle);
    const std::ptrdiff_t issued = current_ - oldest_;
    const std::size_t unfinished = beyond_ - oldest_;
    std::copy(oldest_, beyond_, commands_.data());
    commands_.resize(std::max(commands_.size(), 2 * unfinished + most_ended));
    oldest_ = commands_.data();
    current_ = oldest_ + issued;
    beyond_ = oldest_ + unfinished;
}

void Dispatcher::reset(Cycles cycle) {
    advance({cycle + 1});
    drop_waiting(cycle);
    if (issuing_) {
        sequencer_.cancel();
        end_issue<GeneralPolicy>();
    }
    fault_ = Fault::none;
}

void Dispatcher::drop_waiting(Cycles cycle) {
    queue_.add(cycle, -static_cast<std::int64_t>(waiting_));
    beyond_ -= std::exchange(waiting_, 0);
    room_since_ = cycle + 1;
}

template <class Policy>
bool Dispatcher::step(WorkLimit limit) {
    if (!Policy::may_be_watched) return work<Policy>(limit);
    while (!work<Policy>(sample_point.next < limit.cycle ? WorkLimit{sample_point.next} : limit)) {
        if (sample_point.next >= limit.cycle) return false;
        // While there is nothing to do, one sample holds for all cycles up to the limit.
        sample_point.reach(idle_at() <= sample_point.next ? limit.cycle - 1 : sample_point.next);
    }
    return true;
}

template <class Policy>
bool Dispatcher::work(WorkLimit limit) {
    if (!issuing_) return dispatch<Policy>(limit.cycle);
    const bool is_single = !Policy::may_be_watched && is_quick(current_->number);
    if (!(is_single ? sequencer_.run_single(limit.cycle) : sequencer_.run(limit))) {
        blocked_until_ = scoreboard_.now();
        return false;
    }
    end_issue<Policy>();
    if (!is_single && sequencer_.fault() != Fault::none) stop_at_fault();
    // The next dispatch nearly always follows, and the host does it quickest here.
    if (!Policy::may_be_watched) dispatch<Policy>(limit.cycle);
    return true;
}

[[gnu::noinline, gnu::cold]] void Dispatcher::stop_at_fault() {
    if (fault_ == Fault::none) fault_ = sequencer_.fault();
    drop_waiting(scoreboard_.now() - 1);
}

template <class Policy>
bool Dispatcher::dispatch(Cycles limit) {
    const Cycles cycle = next_dispatch();
    if (cycle >= limit) {
        blocked_until_ = cycle;
        return false;
    }
    Command& command = *current_;
    Kind& kind = kinds_[command.number];
    scoreboard_.spend<Policy>(ControllerState::idle, cycle);
    scoreboard_.spend<Policy>(ControllerState::dispatch, cycle + dispatch_cycles(kind.arguments));
    blocked_until_ = scoreboard_.now();
    sequencer_.start({command.number, command.serial}, kind.address, command.arguments);
    command.begin = std::max(cycle, busy_until_);
    last_dispatch_ = cycle;
    room_since_ = cycle + 1;
    issuing_ = true;
    --waiting_;
    ++kind.calls;
    if (Policy::may_be_watched) {
        queue_.add(cycle, -1);
        busy_.add(command.begin, 1);
        command_.begin(cycle, command.number);
        for (const auto& listener : on_dispatched_) listener(command.number, cycle);
    }
    return true;
}

template <class Policy>
void Dispatcher::end_issue() {
    Command& command = *current_++;
    blocked_until_ = scoreboard_.now();
    issuing_ = false;
    busy_until_ = command.end = std::max(scoreboard_.now(), scoreboard_.drained());
    // Cycles in which two commands overlap are counted for the earlier one. So they are subtracted from this
    // command's lower bound too.
    const Cycles shared = command.begin - last_dispatch_;
    command.lower_bound = sequencer_.work_bound() - std::min(sequencer_.work_bound(), shared);
    Kind& kind = kinds_[command.number];
    kind.cycles += command.end - command.begin;
    kind.lower_bound += command.lower_bound;
    if (Policy::may_be_watched) {
        scoreboard_.go_idle();
        busy_.add(command.end, -1);
        command_.end(command.end);
        for (const auto& listener : on_issued_) listener(command);
    }
}

template void Dispatcher::push<GeneralPolicy>(std::uint32_t, const Arguments&, Cycles);
template void Dispatcher::push<FastPathPolicy>(std::uint32_t, const Arguments&, Cycles);
template bool Dispatcher::step<GeneralPolicy>(WorkLimit);
template bool Dispatcher::step<FastPathPolicy>(WorkLimit);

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
    for (const Command* command = beyond_; command != current_;) {
        if (uses(*--command, slot)) return command->serial;
    }
    return std::nullopt;
}

bool Dispatcher::is_unissued(std::uint64_t serial) const {
    return std::any_of(current_, beyond_, [&](const Command& command) { return command.serial == serial; });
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
    std::vector<CommandCounters> counters;
    counters.reserve(kinds_.size());
    for (std::size_t i = 0; i < kinds_.size(); ++i)
        counters.push_back({rom_.commands[i].name, kinds_[i].calls, kinds_[i].cycles, kinds_[i].lower_bound});
    for (const Command& command : Commands{oldest_, current_}) {
        counters[command.number].cycles -= command.end - std::clamp(cycle, command.begin, command.end);
        if (cycle < command.end) counters[command.number].lower_bound -= command.lower_bound;
    }
    if (issuing_) counters[current_->number].cycles += cycle - std::min(cycle, current_->begin);
    return counters;
}

void Dispatcher::connect(ProbeListener& listener, const Clock& clock) {
    std::vector<std::string> names = {"none"};
    for (const CommandEntry& entry : rom_.commands) names.push_back(entry.name);
    is_watched_ |= busy_.connect(listener, clock, {"controller", "busy", 1, Detail::commands});
    is_watched_ |=
        command_.connect(listener, clock, Signal::named("controller", "command", Detail::commands, names));
    is_watched_ |=
        queue_.connect(listener, clock, {"controller", "queue", width_for(depth_), Detail::commands});
}

}  // namespace isovp
