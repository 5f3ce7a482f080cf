#include "platform/instruments/trace/trace_window.h"

#include <utility>

#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/instruments/trace/sampler.h"
#include "platform/run/run_view.h"
#include "platform/views/text_table.h"

namespace isovp {

TraceWindow::TraceWindow(const Job& job)
    : region_(job.trace.region),
      routine_(job.trace.routine),
      first_call_(job.trace.first_call),
      last_call_(first_call_ + job.trace.calls - 1),
      limits_(job.trace.limits),
      span_(limits_) {
    if (!region_.empty() || !routine_.empty()) {
        span_.start = never;
    } else if (last_call_ != 1) {
        throw InputError(
            "{} counts the calls of a routine or a region; set trace.routine or trace.region too",
            job.origins.trace_calls);
    }
}

bool TraceWindow::is_short() const {
    constexpr Picoseconds millisecond = picoseconds_per_second / 1000;
    return !routine_.empty() || limits_.stop - limits_.start <= millisecond;
}

void TraceWindow::attach(RunView& run) {
    run_ = &run;
    if (!routine_.empty()) follow_routine();
    if (region_.empty()) return;
    run.on_region.emplace_back(
        [this](const std::string& name, bool entered, Picoseconds time) { on_region(name, entered, time); });
}

void TraceWindow::follow_routine() {
    const std::string& where = run_->job().origins.trace_routine;
    if (run_->coprocessor() == nullptr)
        throw InputError("{}: this partition has no coprocessor; use trace.region instead", where);
    const std::vector<CommandEntry>& commands = run_->coprocessor()->rom().commands;
    std::vector<std::string> names;
    for (const CommandEntry& command : commands) {
        if (!command.name.empty()) names.push_back(command.name);
    }
    if (std::find(names.begin(), names.end(), routine_) == names.end())
        throw InputError("{}: the ROM has no {}; {}", where, in_quotes(routine_),
                         suggestion(routine_, names));

    command_ = std::find_if(commands.begin(), commands.end(),
                            [this](const CommandEntry& command) { return command.name == routine_; }) -
               commands.begin();

    CoprocessorMonitor& coprocessor = *run_->coprocessor();
    const Clock& clock = coprocessor.clock();
    coprocessor.on_dispatched([this, &clock](std::uint32_t number, Cycles cycle) {
        if (number == command_ && (region_.empty() || depth_in_region_ != 0))
            in_last_call_ = count_call(clock.time_of(cycle));
    });
    coprocessor.on_issued([this, &clock](const Dispatcher::Command& command) {
        if (std::exchange(in_last_call_, false)) close(clock.time_of(command.end));
    });
}

void TraceWindow::add_observer(InstructionObserver& observer) {
    if (observers_.empty() && command_)
        run_->cpu().on_transaction.emplace_back([this](const Transaction& /*sent*/) { update_interest(); });
    observers_.push_back(&observer);
    run_->cpu().core().set_interest(observer, {never, observed_from_});
    update_interest();
}

void TraceWindow::observe_from_now(InstructionObserver& observer) {
    release(observer);
    early_observers_.push_back(&observer);
    run_->cpu().core().add_observer(observer);
}

void TraceWindow::release(InstructionObserver& observer) {
    for (std::vector<InstructionObserver*>* list : {&observers_, &early_observers_}) {
        const auto known = std::find(list->begin(), list->end(), &observer);
        if (known == list->end()) continue;
        list->erase(known);
        run_->cpu().core().remove_observer(observer);
    }
}

// The coprocessor may dispatch a command long before anything asks it.
bool TraceWindow::is_first_call_queued() const {
    if (!command_ || (!region_.empty() && depth_in_region_ == 0)) return false;
    const Dispatcher::Commands queued = run_->coprocessor()->queue().unfinished();
    return calls_ + std::count_if(queued.begin(), queued.end(),
                                  [this](const auto& command) { return command.number == command_; }) >=
           first_call_;
}

// The CPU's clock may change, and with it the cycle of a time.
void TraceWindow::update_interest() {
    if (observers_.empty()) return;
    const Picoseconds start = span_.start == never && is_first_call_queued() ? limits_.start : span_.start;
    const Cycles from = start == never ? never : run_->cpu().clock().cycle_at(start);
    if (std::exchange(observed_from_, from) == from) return;
    for (InstructionObserver* observer : observers_)
        run_->cpu().core().set_interest(*observer, {never, from});
}

std::string TraceWindow::poll() {
    update_interest();
    return "";
}

void TraceWindow::on_region(const std::string& name, bool entered, Picoseconds time) {
    if (depth_in_region_ == 0) {
        if (!entered || name != region_) return;
        depth_in_region_ = 1;
        if (routine_.empty()) in_last_call_ = count_call(time);
        update_interest();
    } else if (entered) {
        ++depth_in_region_;
    } else if (--depth_in_region_ == 0 && routine_.empty() && std::exchange(in_last_call_, false)) {
        close(time);
    }
}

bool TraceWindow::count_call(Picoseconds time) {
    if (++calls_ == first_call_) {
        span_.start = std::max(time, limits_.start);
        if (span_.start == time) at_start_ = counts_at(time);
    }
    return calls_ == last_call_;
}

void TraceWindow::close(Picoseconds time) {
    span_.stop = std::min(time, limits_.stop);
    if (span_.stop == time) at_stop_ = counts_at(time);
}

std::optional<Sample::Coprocessor> TraceWindow::counts_at(Picoseconds time) const {
    const CoprocessorMonitor* coprocessor = run_->coprocessor();
    if (coprocessor == nullptr) return std::nullopt;
    return sampled_counts(coprocessor->counters_in(coprocessor->clock().cycle_at(time)),
                          coprocessor->issue_cycles());
}

void TraceWindow::clip(Sample& before, Sample& after) const {
    const auto is_inside = [&](Picoseconds edge) { return edge > before.time && edge < after.time; };
    if (at_start_ && is_inside(span_.start)) before.coprocessor = *at_start_;
    if (at_stop_ && is_inside(span_.stop)) after.coprocessor = *at_stop_;
}

void TraceWindow::catch_up(Picoseconds time) {
    if (!routine_.empty() && time < span_.stop) run_->coprocessor()->catch_up(time);
}

void TraceWindow::finish(Report& report) {
    if (span_.start <= std::min(span_.stop, report.time)) return;
    std::string reason = fmt::format("trace.start_s and trace.stop_s leave nothing of a run of {}",
                                     with_prefix(to_seconds(report.time), "s"));
    if (span_.start == never) {
        reason = fmt::format("it waits for call {} of {}, and the run had {}", first_call_,
                             in_quotes(routine_.empty() ? region_ : routine_), calls_);
        std::vector<std::string> regions;
        for (const Region& region : report.regions) regions.push_back(region.name);
        if (!region_.empty() && std::find(regions.begin(), regions.end(), region_) == regions.end()) {
            reason = fmt::format("the run had no region {}{}", in_quotes(region_),
                                 regions.empty() ? "" : "; " + suggestion(region_, regions));
        } else if (calls_ == 0 && run_->job().partition == routines::Partition::controller) {
            reason += "; a step inside a task is a command only with workload.partition=curve";
        }
    }
    report.warnings.push_back("The trace's window is empty: " + reason + (reason.back() == '?' ? "" : "."));
}

}  // namespace isovp
