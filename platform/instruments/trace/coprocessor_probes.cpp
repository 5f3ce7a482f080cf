#include "platform/instruments/trace/coprocessor_probes.h"

namespace isovp {
namespace {

/// Data that has changed within so many cycles before a window is known.
constexpr Cycles remembered_cycles = 100'000;

/// Between two polls, the kernel, the CPU and the coprocessor can each get this far beyond the one before.
constexpr Cycles most_cycles_between_polls = 3 * SamplePoint::usual_lead;

/// A user's RTL may take any time for an operation.
Picoseconds first_time_needed(const Job& job, const Clock& clock) {
    if (job.soc.rtl.any()) return 0;
    Cycles latency = job.multiplier->timing().latency;
    for (const auto& unit : job.soc.coprocessor.machine.own_units) latency += unit.timing.latency;
    // An operation may wait for another, and then has to end itself.
    const Picoseconds start = job.trace.limits.start;
    return start - std::min(start, clock.time_of(remembered_cycles + 2 * latency));
}

}  // namespace

CoprocessorProbes::CoprocessorProbes(RunView& run, VcdWriter& writer)
    : run_(run),
      coprocessor_(*run.coprocessor()),
      writer_(writer),
      needed_from_(first_time_needed(run.job(), coprocessor_.clock())),
      stalls_(coprocessor_, run.job().soc.coprocessor.ram_slots, writer),
      memories_(coprocessor_, run.job().soc.coprocessor, writer, needed_from_) {
    enter(is_window_near() ? Phase::around_window : Phase::before);
}

bool CoprocessorProbes::is_window_near() const {
    return run_.time() + coprocessor_.clock().time_of(most_cycles_between_polls) >= needed_from_;
}

void CoprocessorProbes::poll() {
    if (phase_ == Phase::around_window && writer_.closed()) enter(Phase::after);
    if (phase_ != Phase::before || !is_window_near()) return;
    if (coprocessor_.clock().time_of(coprocessor_.sequencer().scoreboard().now()) >
        run_.job().trace.limits.start)
        throw std::logic_error("the coprocessor has got into the trace's window without its probes");
    enter(Phase::around_window);
}

void CoprocessorProbes::enter(Phase phase) {
    phase_ = phase;
    next_signal_ = 0;
    stalls_.follow(phase == Phase::around_window);
    memories_.follow(phase == Phase::around_window);
    coprocessor_.connect(*this);
}

std::optional<unsigned> CoprocessorProbes::declare(Signal signal) {
    if (phase_ == Phase::after) return std::nullopt;
    const std::vector<vcd::Variable>& variables = writer_.variables();
    const auto found =
        std::find_if(variables.begin() + next_signal_, variables.end(), [&](const auto& variable) {
            return variable.signal.scope == signal.scope && variable.signal.name == signal.name &&
                   variable.signal.detail == signal.detail;
        });
    if (found == variables.end()) return std::nullopt;
    const unsigned number = found - variables.begin();
    next_signal_ = number + 1;
    if (signal.detail < Detail::operations) return number;
    if (signal.form == Signal::Form::bits) writer_.forget_before(number, needed_from_);
    return phase_ == Phase::around_window ? std::optional(number) : std::nullopt;
}

}  // namespace isovp
