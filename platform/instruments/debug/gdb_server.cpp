#include "platform/instruments/debug/gdb_server.h"

#include <boost/container_hash/hash.hpp>
#include <fmt/format.h>

#include "platform/host/machine.h"
#include "platform/host/signals.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

/// After this many slices in one access or one sleep, Ctrl-C stops the CPU where it is.
constexpr unsigned max_stalled_slices = 100;
/// A slice can be as short as the system calls that look at the connection and the clock.
constexpr double look_interval_s = 1e-3;

unsigned signal_for(const Report& report, const Core& core) {
    if (!report.fault) return gdb_signal::abort;
    if (report.fault->kind == "stack_overflow") return gdb_signal::bad_address;
    std::optional<TrapEvent::Kind> trap = core.fault() ? core.fault()->trap : std::nullopt;
    if (const std::optional<TrapEvent> last = core.last_trap(); last && report.fault->kind == "endless_trap")
        trap = last->kind;
    switch (trap.value_or(TrapEvent::Kind::other)) {
        case TrapEvent::Kind::illegal_instruction: return gdb_signal::illegal_instruction;
        case TrapEvent::Kind::breakpoint: return gdb_signal::trap;
        case TrapEvent::Kind::misaligned_access: return gdb_signal::bus_error;
        case TrapEvent::Kind::access_fault: return gdb_signal::bad_address;
        default: return gdb_signal::abort;
    }
}

}  // namespace

GdbServer::GdbServer(unsigned port, Picoseconds start, std::function<void(std::optional<unsigned>)> on_stop)
    : connection_(port, *session_),
      past_({[this](std::string_view write) { target_->repeat(write); }, [this] { on_stop_(std::nullopt); },
             [this] { return connection_.socket().descriptors(); }, [this] { return fingerprint(); }}),
      start_(start),
      on_stop_(std::move(on_stop)) {}

void GdbServer::attach(RunView& run) {
    run_ = &run;
    protocol_.emplace(target_.emplace(run), *session_);
    target_->on_write = [this](std::string_view write) { past_.note_write(write); };
    run.cpu().ask_host = [this](const Cpu::HostAct& act) { return past_.ask_host(act); };
    if (CoprocessorTarget* coprocessor = target_->coprocessor())
        coprocessor->follower().on_arrival = [this] { before_micro_operation(); };
    run.on_dma_write([this](std::uint64_t address, unsigned size) {
        after_device_write({"", address, size});
    });
    fatal_functions_.emplace(run.cpu(), run.job().firmware());
    read_points();
    update_interest();
}

// ---- What the run tells it.

// After a debugger's write, the core may announce the same step again.
void GdbServer::before(const Instruction& instruction, Cycles /*now*/) {
    if (!end_reason_.empty()) return;
    instruction_ = instruction;
    between_instructions_ = true;
    if (const std::uint64_t step = core().steps(); step != moment_.step) {
        stopped_pc_.reset();
        // The coprocessor works only when it is asked to, and would otherwise stop long after its time.
        if (is_in_lockstep()) run_->advance(run_->time());
        moment_ = {step};
    }
    arrive();
    if (!core().redirected() && end_reason_.empty()) stop_cpu_if_wanted(instruction);
    update_interest();
    between_instructions_ = false;
}

void GdbServer::arrive() {
    if (past_.arrive(moment_)) {
        connection_.take_over();
        rewind_.begin_replay(moment_);
        device_watch_hit_.reset();
        watch_reported_.reset();
        stopped_pc_.reset();
        read_points();
    }
    // Ctrl-C ends a search where it is.
    if (connection_.interrupted || !connection_.is_open()) rewind_.cancel();
}

// GDB expects a watchpoint's stop before the access, and also if it has just stopped here for another reason.
void GdbServer::stop_cpu_if_wanted(const Instruction& instruction) {
    const bool breaks = core().effects().breaks;
    if (rewind_.is_under_way()) {
        const std::optional<Stop> stop =
            rewind_.visit({moment_, Thread::cpu, session_->breaks_at(instruction.pc), cpu_watch_hit()});
        if (!stop) return;
        at_watchpoint_behind_ = stop->watch.has_value();
        serve(*stop);
    } else if (!session_->has_begun) {
        const bool aborts = is_abort(instruction.pc);
        if (!aborts && run_->cpu().local_time() < start_) return;
        serve({Thread::cpu, aborts ? gdb_signal::abort : gdb_signal::trap});
    } else if (connection_.interrupted && connection_.is_open()) {
        serve({running_thread(), gdb_signal::interrupt});
    } else if (stopped_pc_ != instruction.pc) {
        report(Thread::cpu, [&] { return stop_at(instruction); });
    }
    if (core().redirected() || !end_reason_.empty()) return;

    // The program goes on behind a breakpoint instruction that has stopped it, as under a debug probe.
    if (breaks && stopped_pc_ == instruction.pc && !past_.is_replaying())
        return target_->jump(instruction.pc + instruction.size);
    report(Thread::cpu, [this]() -> std::optional<Stop> {
        const std::optional<WatchHit> hit = device_watch_hit_ ? device_watch_hit_ : cpu_watch_hit();
        if (!hit || watch_reported_ == moment_) return std::nullopt;
        return Stop{Thread::cpu, gdb_signal::trap, hit};
    });
}

// In the past, a breakpoint instruction is one that ran before GDB came, and has trapped.
std::optional<Stop> GdbServer::stop_at(const Instruction& instruction) const {
    if (session_->motion(Thread::cpu) == Motion::step || session_->breaks_at(instruction.pc) ||
        (core().effects().breaks && !past_.is_replaying()))
        return Stop{Thread::cpu};
    if (is_abort(instruction.pc)) return Stop{Thread::cpu, gdb_signal::abort};
    return std::nullopt;
}

std::optional<WatchHit> GdbServer::cpu_watch_hit() const {
    if (session_->watchpoints.empty()) return std::nullopt;
    const std::optional<Effects::Access> access = core().effects().access;
    return access ? watchpoints_.hit_by({"", access->address, access->size}, access->reads, access->writes)
                  : std::nullopt;
}

std::optional<WatchHit> GdbServer::coprocessor_watch_hit() const {
    if (session_->watchpoints.empty()) return std::nullopt;
    for (const auto& [slot, writes] : target_->coprocessor()->follower().next_slots()) {
        if (const auto hit = watchpoints_.hit_by(target_->slots()->home_of(slot), !writes, writes))
            return hit;
    }
    return std::nullopt;
}

// A watchpoint is looked at after a breakpoint on the same word, since GDB may have inserted it only then.
void GdbServer::before_micro_operation() {
    if (serving_ || !end_reason_.empty()) return;
    CoprocessorTarget& coprocessor = *target_->coprocessor();
    const bool was_frozen = std::exchange(target_->frozen, true);
    target_->inside_coprocessor = true;
    moment_.coprocessor_cycle = coprocessor.follower().cycle();
    arrive();
    if (!rewind_.is_under_way()) {
        report(Thread::coprocessor, [&]() -> std::optional<Stop> {
            const bool stops = session_->motion(Thread::coprocessor) == Motion::step ||
                               session_->breaks_at(coprocessor.pc());
            return stops ? std::optional(Stop{Thread::coprocessor}) : std::nullopt;
        });
    } else if (const std::optional<Stop> stop =
                   rewind_.visit({moment_, Thread::coprocessor, session_->breaks_at(coprocessor.pc()),
                                  coprocessor_watch_hit()})) {
        at_watchpoint_behind_ = stop->watch.has_value();
        serve(*stop);
    }
    report(Thread::coprocessor, [this]() -> std::optional<Stop> {
        const std::optional<WatchHit> hit = rewind_.is_under_way() ? std::nullopt : coprocessor_watch_hit();
        return hit ? std::optional(Stop{Thread::coprocessor, gdb_signal::trap, hit}) : std::nullopt;
    });
    target_->inside_coprocessor = false;
    target_->frozen = was_frozen;
}

void GdbServer::after_device_write(const AddressRange& written) {
    const std::optional<WatchHit> hit = watchpoints_.hit_by(written, false, true);
    if (!hit || serving_) return;
    if (rewind_.is_under_way()) {
        rewind_.note_access(moment_, *hit);
    } else if (!device_watch_hit_) {
        device_watch_hit_ = hit;
    }
    update_interest();
}

std::string GdbServer::poll() {
    if (!end_reason_.empty() || core().halted()) return end_reason_;
    if (const double now_s = host_time_s(); now_s >= next_look_s_) {
        next_look_s_ = now_s + look_interval_s;
        past_.keep_time();
        const bool was_open = connection_.is_open();
        connection_.poll();
        if (was_open && !connection_.is_open()) let_go();
    }
    if (connection_.interrupted && connection_.is_open() && ++interrupt_age_ > max_stalled_slices)
        stop_stalled_cpu();
    update_interest();
    return end_reason_;
}

// A core that sleeps has ended its last step. One that waits in an access lags behind the other modules.
void GdbServer::stop_stalled_cpu() {
    rewind_.cancel();
    const bool is_in_access = run_->time() > run_->cpu().local_time();
    CoprocessorTarget* coprocessor = target_->coprocessor();
    moment_ = {core().steps() - (is_in_access ? 0 : 1),
               coprocessor != nullptr ? coprocessor->follower().cycle() + 1 : 1};
    past_.stop_near(moment_);
    target_->frozen = true;
    serve({running_thread(), gdb_signal::interrupt});
    if (coprocessor != nullptr && needs_lockstep(Moment::none())) coprocessor->follower().follow(true);
    target_->frozen = false;
}

void GdbServer::finish(Report& report) {
    moment_ = {core().steps()};
    past_.stop_near(moment_);
    if (stop_signal() != nullptr || !connection_.is_open()) rewind_.cancel();
    const std::optional<Stop> on_way_back =
        rewind_.is_under_way() ? std::optional(rewind_.visit_end()) : std::nullopt;
    past_.make_present();
    if (!session_->has_begun && report.status != Status::stopped) {
        report.warnings.push_back(fmt::format("The run ended at {}, before the time of --gdb-at.",
                                              with_prefix(to_seconds(report.time), "s")));
        return;
    }
    if (session_->has_begun ? !connection_.is_open() : stop_signal() != nullptr) return;
    if (report.status != Status::passed) print(report.message);
    if (report.status == Status::stopped) {
        const unsigned signal = signal_for(report, core());
        target_->frozen = target_->run_ended = true;
        serve(on_way_back.value_or(Stop{running_thread(), signal}));
        connection_.send(fmt::format("X{:02x}", signal));
    } else {
        const unsigned code =
            report.firmware_exit_code != 0 ? report.firmware_exit_code : static_cast<unsigned>(report.status);
        connection_.send(fmt::format("W{:02x}", std::min(code, 255U)));
    }
    past_.close();
}

// ---- What it wants to be told.

// GDB takes its points out for a single step. They stay in the interest then, so that no translation is lost.
void GdbServer::read_points() {
    watchpoints_ = Watchpoints(*session_, target_->slots());
    if (target_->coprocessor() != nullptr) {
        const auto is_in_rom = [this](std::uint64_t pc) { return target_->slots()->space().contains(pc); };
        has_points_in_coprocessor_ =
            std::any_of(session_->breakpoints.begin(), session_->breakpoints.end(), is_in_rom) ||
            watchpoints_.overlap(
                {"", run_->memory_map().slot_address(0), max_slots * coprocessor_map::slot_stride});
    }
    if (session_->motion(Thread::cpu) == Motion::step) return;
    interest_.breakpoints = fatal_functions_->addresses();
    interest_.breakpoints.insert(session_->breakpoints.begin(), session_->breakpoints.end());
    interest_.watchpoints = watchpoints_.on_bus();
    interest_.breakpoint_instructions = connection_.is_open();
    interest_has_changed_ = true;
}

bool GdbServer::needs_lockstep(Moment appointment) const {
    if (appointment.is_of_coprocessor() && appointment.step <= moment_.step) return true;
    if (rewind_.is_under_way())
        return rewind_.needs_coprocessor() || (rewind_.searches() && has_points_in_coprocessor_);
    return has_points_in_coprocessor_ || session_->motion(Thread::coprocessor) == Motion::step;
}

void GdbServer::update_interest() {
    const Moment appointment = std::min(past_.next_appointment(),
                                        rewind_.is_under_way() ? rewind_.next_appointment() : Moment::none());
    CoprocessorTarget* coprocessor = target_->coprocessor();
    if (coprocessor != nullptr && between_instructions_ && !target_->inside_coprocessor) {
        const bool wanted = needs_lockstep(appointment);
        if (wanted && !is_in_lockstep()) run_->advance(run_->time());
        coprocessor->follower().follow(wanted);
    }
    const bool steps = session_->motion(Thread::cpu) == Motion::step && !rewind_.is_under_way();
    const bool stops_at_once =
        steps || device_watch_hit_ || (connection_.interrupted && connection_.is_open());
    const std::uint64_t from_step = stops_at_once || is_in_lockstep() ? 0 : appointment.step;
    const Cycles from_cycle = session_->has_begun ? never : run_->cpu().clock().cycle_at(start_);
    if (!std::exchange(interest_has_changed_, false) && from_step == interest_.from_step &&
        from_cycle == interest_.from_cycle)
        return;
    interest_.from_step = from_step;
    interest_.from_cycle = from_cycle;
    core().set_interest(*this, interest_);
}

// ---- Its talk with GDB.

// To get a thread past a breakpoint, GDB steps it alone, and accepts no stop of the other. But both live in
// one simulated time, so the other may come to a stop meanwhile. Then the step is reported as done first,
// with a pc beyond the operation that is under way, and GDB lets both go on.
void GdbServer::report(Thread thread, const Reason& reason) {
    if (!connection_.is_open() || !reason()) return;
    if (session_->motion(thread) == Motion::none) {
        const Thread other = thread == Thread::cpu ? Thread::coprocessor : Thread::cpu;
        if (session_->motion(other) != Motion::step) return;
        target_->pc_excess = {other, other == Thread::coprocessor ? DebugSpace::word_bytes / 2
                                     : between_instructions_      ? 0
                                                                  : instruction_.size};
        serve({other});
        target_->pc_excess.second = 0;
        if (!connection_.is_open() || session_->motion(thread) == Motion::none) return;
    }
    if (const std::optional<Stop> stop = reason()) {
        if (stop->watch) watch_reported_ = moment_;
        serve(*stop);
    }
}

void GdbServer::serve(const Stop& stop) {
    using Action = GdbProtocol::Action;
    serving_ = true;
    if (!target_->inside_coprocessor) run_->advance(run_->time());
    announce(stop);
    Action action = Action::stay;
    while (action == Action::stay) {
        const std::optional<std::string> packet = connection_.next_packet();
        const GdbProtocol::Answer answer =
            packet ? protocol_->handle(*packet) : GdbProtocol::Answer{{}, Action::detach};
        for (const std::string& reply : answer.packets) connection_.send(reply);
        action = answer.action;
        if (action != Action::reverse) continue;
        go_back();
        action = Action::stay;
    }
    serving_ = at_watchpoint_behind_ = false;
    if (stop.thread == Thread::cpu && between_instructions_)
        stopped_pc_ = session_->motion(Thread::cpu) == Motion::step ? core().pc() : instruction_.pc;
    if (action == Action::kill) end_run("the debugger ended the run");
    // A signal ends the wait for GDB. The firmware must not run on from there, as it does when GDB goes away.
    if (const char* signal = stop_signal()) end_run(fmt::format("interrupted by {}", signal));
    if (action == Action::resume) return read_points();
    let_go();
}

// GDB asks for the first stop by itself.
void GdbServer::announce(const Stop& stop) {
    if (CoprocessorTarget* coprocessor = target_->coprocessor())
        session_->shows_coprocessor |=
            stop.thread == Thread::coprocessor || coprocessor->follower().address().has_value();
    device_watch_hit_.reset();
    connection_.interrupted = false;
    interrupt_age_ = 0;
    const std::string reply = protocol_->stop(stop);
    if (!std::exchange(session_->has_begun, true)) {
        on_stop_(connection_.socket().port());
        return connection_.socket().accept();
    }
    on_stop_(std::nullopt);
    if (past_.has_deviated())
        print(
            "the replay differs from the run, so the past is not to be trusted; a device or RTL depends on "
            "the host's clock, on its random numbers, or on a pipe");
    connection_.send(reply);
}

/// Returns only if it cannot.
void GdbServer::go_back() {
    const Rewind::Goal goal = session_->motion(Thread::cpu) == Motion::step ? Rewind::Goal::cpu_step
                              : session_->motion(Thread::coprocessor) == Motion::step
                                  ? Rewind::Goal::coprocessor_step
                                  : Rewind::Goal::last_point;
    on_stop_(std::nullopt);
    rewind_.start(goal, moment_, at_watchpoint_behind_);
    if (const std::string obstacle = past_.checkpoints().obstacle(); !obstacle.empty())
        print("cannot go back, since " + obstacle);
    connection_.send(protocol_->stop(Stop::at_start_of_history(session_->stepped)));
}

void GdbServer::print(const std::string& text) {
    for (const std::string& packet : GdbProtocol::console("isovp: " + text + "\n")) connection_.send(packet);
}

void GdbServer::let_go() {
    connection_.socket().disconnect();
    session_->breakpoints.clear();
    session_->watchpoints.clear();
    session_->motions = {Motion::run, Motion::run};
    device_watch_hit_.reset();
    rewind_.cancel();
    past_.close();
    read_points();
}

void GdbServer::end_run(std::string reason) {
    end_reason_ = std::move(reason);
    if (!target_->frozen) core().halt();
}

bool GdbServer::is_in_lockstep() const {
    return target_->coprocessor() != nullptr && target_->coprocessor()->follower().follows();
}

/// GDB accepts a stop only of a thread that it has let go on.
Thread GdbServer::running_thread() const {
    return session_->motion(Thread::cpu) == Motion::none ? Thread::coprocessor : Thread::cpu;
}

std::uint64_t GdbServer::fingerprint() const {
    std::size_t hash = core().cycles();
    for (const RegisterInfo& info : run_->cpu().architecture().registers) {
        if (info.general) boost::hash_combine(hash, core().inspect_register(info.number).value_or(0));
    }
    return hash;
}

}  // namespace isovp
