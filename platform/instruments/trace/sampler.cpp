#include "platform/soc/sampler.h"

#include "platform/report/energy.h"
#include "platform/soc/soc.h"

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

double limited_share(Cycles from, Cycles to, Cycles elapsed) {
    return std::min(1.0, share(to - std::min(from, to), elapsed));
}

}  // namespace

double Interval::power_w(std::size_t module) const {
    // The totals are rounded, so one that has not changed can seem to have fallen.
    return share(std::max(0.0, after.energy_j[module] - before.energy_j[module]), to_seconds(length()));
}

double Interval::total_power_w() const {
    double sum = 0;
    for (std::size_t module = 0; module < after.energy_j.size(); ++module) sum += power_w(module);
    return sum;
}

double Interval::cpu_load() const {
    return limited_share(before.cpu_running, after.cpu_running, after.cpu_elapsed - before.cpu_elapsed);
}

double Interval::load(Cycles from, Cycles to) const {
    return limited_share(from, to, after.coprocessor.elapsed - before.coprocessor.elapsed);
}

Sampler::Sampler(const Settings& settings, bool for_waveform) {
    if (settings.has("power.interval_us")) {
        shortest_ = longest_ = to_picoseconds(settings.get<double>("power.interval_us") * 1e-6);
        return;
    }
    const routines::Partition partition = routines::partition_named(settings.text("workload.partition"));
    shortest_ = routines::has_coprocessor(partition) ? shortest_with_coprocessor : shortest_in_software;
    const Clock faster(std::max(
        settings.get<double>("cpu.frequency_mhz"),
        routines::has_coprocessor(partition) ? settings.get<double>("coprocessor.frequency_mhz") : 0));
    longest_ = for_waveform ? std::max(most_growth * shortest_, faster.time_of(fewest_cycles)) : never;
}

Picoseconds Sampler::time_after(Picoseconds time, Picoseconds longest) const {
    Picoseconds interval = shortest_;
    while (interval < longest && time / most_intervals_so_far >= interval) interval *= 2;
    return (time / interval + 1) * interval;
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

void Sampler::attach(Soc& soc) {
    soc_ = &soc;
    for (const ModuleEnergy& module : energy_by_module(soc.usage(0), soc.job().technology, 0))
        modules_.push_back(module.module);
    last_ = join(0, cpu_snapshot(0), coprocessor_snapshot(0));

    const auto pause = [this](SamplePoint& point, const Clock& clock, std::deque<Snapshot>& snapshots,
                              auto take) {
        point.next = clock.cycle_at(first_interval());
        point.take = [this, &clock, &snapshots, take](Cycles reached) {
            if (!wanted_) return never;
            return clock.cycle_at(time_after(snapshots.emplace_back((this->*take)(reached)).until));
        };
    };
    pause(soc.cpu().sample_point, soc.cpu().clock(), cpu_, &Sampler::cpu_snapshot);
    if (soc.coprocessor() == nullptr) {
        coprocessor_.push_back(coprocessor_snapshot(0));
        return;
    }
    Controller& controller = soc.coprocessor()->controller();
    pause(controller.sample_point(), controller.clock(), coprocessor_, &Sampler::coprocessor_snapshot);
}

Sampler::Snapshot Sampler::cpu_snapshot(Cycles cycle) const {
    const Cpu& cpu = soc_->cpu();
    const CoreCounters counters = cpu.core().counters();
    Snapshot snapshot{cpu.clock().time_of(cycle), soc_->cpu_side_usage(counters)};
    snapshot.counts.pc = cpu.core().pc();
    snapshot.counts.cpu_running = counters.cycles - counters.stalled - counters.asleep;
    return snapshot;
}

Sampler::Snapshot Sampler::coprocessor_snapshot(Cycles cycle) const {
    Coprocessor* coprocessor = soc_->coprocessor();
    if (coprocessor == nullptr) return {never, {}, {}, true};
    const Controller& controller = coprocessor->controller();
    const CoprocessorCounters counters = coprocessor->counters_in(cycle);
    Snapshot snapshot{controller.clock().time_of(cycle), coprocessor->issued_usage(counters.busy)};
    snapshot.idle = controller.dispatcher().idle_at() <= cycle;
    Sample::Coprocessor& counts = snapshot.counts.coprocessor;
    counts = {cycle, counters.busy, controller.scoreboard().cycles_in(ControllerState::issue)};
    counts.commands.reserve(counters.commands.size());
    for (const CommandCounters& command : counters.commands) counts.commands.push_back(command.cycles);
    for (const NamedCycles& unit : counters.units) counts.units.push_back(unit.cycles);
    return snapshot;
}

Sample Sampler::join(Picoseconds time, const Snapshot& cpu, const Snapshot& coprocessor) const {
    Sample sample = cpu.counts;
    sample.time = time;
    sample.cpu_elapsed = soc_->cpu().clock().cycle_at(time);
    sample.coprocessor = coprocessor.counts.coprocessor;
    if (soc_->coprocessor() != nullptr)
        sample.coprocessor.elapsed = soc_->coprocessor()->controller().clock().cycle_at(time);
    sample.energy_j.reserve(modules_.size());
    for (const ModuleEnergy& module : energy_by_module(soc_->joint_usage(cpu.usage, coprocessor.usage, time),
                                                       soc_->job().technology, time))
        sample.energy_j.push_back(module.total_j());
    return sample;
}

std::string Sampler::poll() {
    Cpu& cpu = soc_->cpu();
    if (cpu.core().halted() || kernel_time() == 0) return "";
    soc_->advance(kernel_time());
    cpu.sample_point.reach(cpu.clock().cycle_at(kernel_time()) - 1);  // it may be in a stalled access
    deliver_before(kernel_time());
    return "";
}

void Sampler::finish(Report& report) {
    soc_->cpu().sample_point.reach(report.cpu_cycles);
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
