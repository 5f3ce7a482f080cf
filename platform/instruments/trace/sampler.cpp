#include "platform/instruments/trace/sampler.h"

#include "platform/run/energy.h"
#include "platform/run/run_view.h"

namespace isovp {
namespace {

constexpr Picoseconds microsecond = 1'000'000;

/// A shorter one would show single products as noise. In software, those take longer.
constexpr Picoseconds shortest_with_coprocessor = 8 * microsecond;
constexpr Picoseconds shortest_in_software = 128 * microsecond;

/// A trace's changes wait in memory for up to an interval, so that must not grow without end.
constexpr std::uint64_t most_growth = 32;
/// With slow clocks, it grows further, until it has this many cycles.
constexpr Cycles fewest_cycles = 1024;
constexpr std::uint64_t most_intervals_so_far = 512;
/// About so many wait in memory between two polls.
constexpr std::uint64_t most_waiting_snapshots = 2048;

}  // namespace

Sample::Coprocessor sampled_counts(const CoprocessorCounters& counters, Cycles issue_cycles) {
    Sample::Coprocessor counts{counters.elapsed, counters.busy, issue_cycles};
    counts.commands.reserve(counters.commands.size());
    for (const CommandCounters& command : counters.commands) counts.commands.push_back(command.cycles);
    for (const UnitCycles& unit : counters.units) counts.units.push_back(unit.cycles);
    return counts;
}

Sampler::Sampler(const Job& job, bool for_waveform) {
    if (job.power_interval_us) {
        shortest_ = longest_ = to_picoseconds(*job.power_interval_us * 1e-6);
        return;
    }
    shortest_ = job.has_coprocessor() ? shortest_with_coprocessor : shortest_in_software;
    const Clock faster(
        std::max(job.soc.cpu_frequency_mhz, job.has_coprocessor() ? job.soc.coprocessor.frequency_mhz : 0));
    longest_ = for_waveform ? std::max(most_growth * shortest_, faster.time_of(fewest_cycles)) : never;
}

Picoseconds Sampler::time_after(Picoseconds time, Picoseconds longest) const {
    Picoseconds interval = shortest_;
    while (interval < longest && time / most_intervals_so_far >= interval) interval *= 2;
    return std::max(first_, (time / interval + 1) * interval);
}

/// In sleep, it skips to the last sample before the SoC wakes. It skips none of the samples that History
/// keeps, which are those of an interval that grows without limit.
Picoseconds Sampler::next_time() const {
    const Picoseconds next = time_after(last_.time);
    if (wants_every_interval || quiet_until_ <= next) return next;
    const Picoseconds after_waking = time_after(quiet_until_);
    const Picoseconds before_waking = after_waking - (time_after(after_waking) - after_waking);
    return std::max(next, std::min(before_waking, time_after(last_.time, never)));
}

void Sampler::attach(RunView& run) {
    run_ = &run;
    for (const ModuleEnergy& module : run.meter().energy(0)) modules_.push_back(module.module.name);
    last_ = join(0, cpu_snapshot(0), coprocessor_snapshot(0));

    const auto pause = [this](SamplePoint& point, const Clock& clock, std::deque<Snapshot>& snapshots,
                              auto take) {
        point.next = clock.cycle_at(time_after(0));
        point.take = [this, &clock, &snapshots, take](Cycles reached) {
            if (!wanted_) return never;
            return clock.cycle_at(time_after(snapshots.emplace_back((this->*take)(reached)).until));
        };
    };
    pause(run.cpu().sample_point, run.cpu().clock(), cpu_, &Sampler::cpu_snapshot);
    if (run.coprocessor() == nullptr) {
        coprocessor_.push_back(coprocessor_snapshot(0));
        return;
    }
    CoprocessorMonitor& coprocessor = *run.coprocessor();
    pause(coprocessor.sample_point(), coprocessor.clock(), coprocessor_, &Sampler::coprocessor_snapshot);
    limit_lead();
}

// On the way to the first sample, one half is the kernel's, and the other the coprocessor's lead on it.
Picoseconds Sampler::longest_slice() const {
    if (!wanted_ || !has_fixed_interval()) return never;
    return std::max(most_waiting_snapshots * shortest_, (first_ - std::min(first_, kernel_time())) / 2);
}

void Sampler::limit_lead() const {
    CoprocessorMonitor* coprocessor = run_->coprocessor();
    if (coprocessor == nullptr) return;
    const Clock& clock = coprocessor->clock();
    coprocessor->sample_point().longest_lead =
        clock.cycle_at(std::min(longest_slice(), clock.time_of(SamplePoint::usual_lead)));
}

Sampler::Snapshot Sampler::cpu_snapshot(Cycles cycle) const {
    const Cpu& cpu = run_->cpu();
    const CoreCounters counters = cpu.core().counters();
    const Picoseconds time = cpu.clock().time_of(cycle);
    const Meter& meter = run_->meter();
    Snapshot snapshot{time, meter.with_user_devices(meter.cpu_side_usage(counters), time)};
    snapshot.counts.pc = cpu.core().pc();
    snapshot.counts.cpu_running = counters.cycles - counters.stalled - counters.asleep;
    return snapshot;
}

Sampler::Snapshot Sampler::coprocessor_snapshot(Cycles cycle) const {
    CoprocessorMonitor* coprocessor = run_->coprocessor();
    if (coprocessor == nullptr) return {never, {}, {}, true};
    const CoprocessorCounters counters = coprocessor->counters_in(cycle);
    Snapshot snapshot{coprocessor->clock().time_of(cycle), coprocessor->issued_usage(counters.busy)};
    snapshot.idle = coprocessor->queue().idle_at() <= cycle;
    snapshot.counts.coprocessor = sampled_counts(counters, coprocessor->issue_cycles());
    return snapshot;
}

Sample Sampler::join(Picoseconds time, const Snapshot& cpu, const Snapshot& coprocessor) const {
    Sample sample = cpu.counts;
    sample.time = time;
    sample.cpu_elapsed = run_->cpu().clock().cycle_at(time);
    sample.coprocessor = coprocessor.counts.coprocessor;
    if (run_->coprocessor() != nullptr)
        sample.coprocessor.elapsed = run_->coprocessor()->clock().cycle_at(time);
    sample.energy_j.reserve(modules_.size());
    for (const ModuleEnergy& module : energy_by_module(
             run_->meter().joint_usage(cpu.usage, coprocessor.usage, time), run_->job().technology, time))
        sample.energy_j.push_back(module.total_j());
    return sample;
}

std::string Sampler::poll() {
    Cpu& cpu = run_->cpu();
    if (cpu.core().halted() || kernel_time() == 0) return "";
    run_->advance(kernel_time());
    cpu.sample_point.reach(cpu.clock().cycle_at(kernel_time()) - 1);  // it may be in a stalled access
    deliver_before(kernel_time());
    limit_lead();
    return "";
}

void Sampler::finish(Report& report) {
    run_->cpu().sample_point.reach(report.cpu_cycles);
    deliver_before(report.time);
    if (wanted_ && report.time > last_.time)
        deliver(join(report.time, cpu_snapshot(report.cpu_cycles),
                     coprocessor_snapshot(report.coprocessor.elapsed)));
}

void Sampler::deliver_before(Picoseconds time) {
    for (Picoseconds next = next_time(); wanted_ && next < time; next = next_time()) {
        for (std::deque<Snapshot>* snapshots : {&cpu_, &coprocessor_}) {
            while (!snapshots->empty() && snapshots->front().until < next) snapshots->pop_front();
            if (snapshots->empty()) return;
        }
        deliver(join(next, cpu_.front(), coprocessor_.front()));
        quiet_until_ = coprocessor_.front().idle ? cpu_.front().until : 0;
    }
}

void Sampler::deliver(Sample sample) {
    wanted_ = false;
    for (const auto& listener : listeners) wanted_ |= listener({last_, sample});
    last_ = std::move(sample);
}

}  // namespace isovp
