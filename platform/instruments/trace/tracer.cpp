#include "platform/instruments/trace/tracer.h"

#include <cstring>

#include "platform/host/signals.h"
#include "platform/run/run_view.h"

namespace isovp {

namespace {

// The other partitions send millions of commands, and a driver that polls makes as many accesses.
bool has_few_commands(const Job& job) {
    return job.partition == routines::Partition::controller && !job.driver_polls;
}

}  // namespace

Detail automatic_detail(const Job& job, const TraceWindow& window) {
    if (window.is_short()) return Detail::full;
    return has_few_commands(job) ? Detail::commands : Detail::overview;
}

void Tracer::attach(RunView& run) {
    run_ = &run;
    writer_.open_no_earlier_than(run.job().trace.limits.start);
    CoprocessorMonitor* coprocessor = run.coprocessor();
    if (run.job().trace.clocks) {
        add_clock("cpu", run.cpu().clock());
        if (coprocessor != nullptr) add_clock("controller", coprocessor->clock());
    }
    cpu_.emplace(run, window_, sampler_, writer_);
    run.connect(writer_);
    if (coprocessor != nullptr) coprocessor_.emplace(run, writer_);
    follow_interrupts_in_time();
    add_gauges();
    writer_.choice().check();

    sampler_.listeners.emplace_back([this](const Interval& whole) {
        const TimeSpan& span = window_.span();
        const bool at_an_edge = (whole.before.time < span.start && span.start < whole.after.time) ||
                                (whole.before.time < span.stop && span.stop < whole.after.time);
        std::optional<std::pair<Sample, Sample>> clipped;
        if (at_an_edge) {
            clipped.emplace(whole.before, whole.after);
            window_.clip(clipped->first, clipped->second);
        }
        const Interval interval = clipped ? Interval{clipped->first, clipped->second} : whole;
        for (const Gauge& gauge : gauges_) {
            // A float has as many digits as are written.
            const double figure = static_cast<float>(gauge.figure(interval));
            std::uint64_t bits = 0;
            std::memcpy(&bits, &figure, sizeof bits);
            writer_.set(gauge.signal, interval.before.time, bits);
        }
        return !writer_.closed();
    });
}

// With few commands, the CPU's waits are long, and it executes little.
void Tracer::follow_interrupts_in_time() {
    const bool from_start = has_few_commands(run_->job());
    if (!coprocessor_ || (!from_start && !coprocessor_->is_window_near()) ||
        std::exchange(follows_interrupts_, true))
        return;
    cpu_->follow_interrupts(from_start ? 0 : coprocessor_->needed_from());
}

void Tracer::add_clock(const char* scope, const Clock& clock) {
    if (const auto signal = writer_.declare({scope, "clock", 1, Detail::overview}))
        clocks_.push_back({&clock, *signal});
}

void Tracer::add_gauge(const char* scope, const std::string& name,
                       std::function<double(const Interval&)> figure) {
    if (const auto signal = writer_.declare({scope, name, 64, Detail::overview, Signal::Form::real}))
        gauges_.push_back({*signal, std::move(figure)});
}

void Tracer::add_gauges() {
    add_gauge("cpu", "load", &Interval::cpu_load);
    if (run_->coprocessor() != nullptr) {
        add_gauge("controller", "load", &Interval::controller_load);
        add_gauge("rom", "load", &Interval::issue_load);
        const std::vector<UnitCycles> units = run_->coprocessor()->counters_in(0).units;
        for (std::size_t i = 0; i < units.size(); ++i) {
            const std::string& name = units[i].name;
            const auto load = [i](const Interval& interval) { return interval.unit_load(i); };
            switch (units[i].kind) {
                case UnitCycles::Kind::multiplier: add_gauge("multiplier", name + "_load", load); break;
                case UnitCycles::Kind::adder: add_gauge("falu", name + "_load", load); break;
                case UnitCycles::Kind::own_unit: add_gauge(name.c_str(), "load", load); break;
                case UnitCycles::Kind::ram_read: add_gauge("ram", "read_load", load); break;
                case UnitCycles::Kind::ram_write: add_gauge("ram", "write_load", load); break;
            }
        }
    }
    add_gauge("power", "total_w", &Interval::total_power_w);
    for (std::size_t i = 0; i < sampler_.modules().size(); ++i)
        add_gauge("power", sampler_.modules()[i] + "_w",
                  [i](const Interval& interval) { return interval.power_w(i); });
}

void Tracer::tick_clocks(Picoseconds time) {
    const TimeSpan& window = window_.span();
    if (time <= window.start || writer_.closed()) return;
    for (auto& [clock, signal, next] : clocks_) {
        next = std::max(next + 1, clock->cycle_at(window.start)) - 1;  // the window may open inside a cycle
        for (; clock->time_of(next) < time && clock->time_of(next) <= window.stop; ++next) {
            writer_.set(signal, clock->time_of(next), 1);
            writer_.set(signal, (clock->time_of(next) + clock->time_of(next + 1)) / 2, 0);
        }
    }
}

// After a sleep, the clocks have far to go, and their edges must not all wait in memory.
void Tracer::write_until(Picoseconds time) {
    constexpr Cycles piece_cycles = 1 << 17;
    Picoseconds piece = never;
    for (const ClockSignal& signal : clocks_) piece = std::min(piece, signal.clock->time_of(piece_cycles));
    written_until_ = std::max(written_until_, std::min(time, window_.span().start));
    while (time - std::min(time, written_until_) > piece && !writer_.closed() && !clocks_cut_) {
        tick_clocks(written_until_ += piece);
        writer_.flush(written_until_);
        if (stop_is_overdue()) clocks_cut_ = written_until_;
    }
    if (!clocks_cut_) tick_clocks(time);
    written_until_ = std::max(written_until_, time);
}

std::string Tracer::poll() {
    const Picoseconds time = std::min(kernel_time(), sampler_.settled());
    cpu_->catch_up();
    write_until(time);
    writer_.flush(time);
    if (writer_.closed()) cpu_->release();
    if (coprocessor_) coprocessor_->poll();
    follow_interrupts_in_time();
    return file_.failed() ? "the trace could not be written" : "";
}

void Tracer::finish(Report& report) {
    // A run ends where a wrong product starts, but the trace goes on to its result.
    Picoseconds end = report.time;
    if (const RtlFailure* failure = report.rtl && report.rtl->failure ? &*report.rtl->failure : nullptr;
        failure != nullptr && failure->stretch && !failure->under_stress)
        end = std::max(end,
                       Clock(run_->job().soc.coprocessor.frequency_mhz).time_of(failure->stretch->last + 1));
    write_until(end + 1);
    writer_.finish(end);
    if (clocks_cut_)
        report.warnings.push_back(
            fmt::format("The signal ended the trace's clocks at {} s.", to_seconds(*clocks_cut_)));
    if (!writer_.cut_at()) return;
    report.warnings.push_back(fmt::format(
        "The trace reached {} MB at {} s, and ends there; narrow it with trace.start_s and trace.stop_s, "
        "trace.region, trace.routine, trace.signals or trace.detail, or raise trace.max_mb.",
        run_->job().trace.max_mb, to_seconds(*writer_.cut_at())));
}

}  // namespace isovp
