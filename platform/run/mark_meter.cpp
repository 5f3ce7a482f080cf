#include "platform/run/mark_meter.h"

#include <algorithm>
#include <utility>

#include "platform/run/energy.h"
#include "platform/soc/soc.h"

namespace isovp {
namespace {

/// If more come during one command, they get the totals of that moment.
constexpr std::size_t most_waiting_marks = 4096;

}  // namespace

MarkMeter::MarkMeter(const Job& job, Soc& soc, Meter& meter, Listener listener)
    : job_(job), soc_(soc), meter_(meter), listener_(std::move(listener)) {
    const std::optional<CoprocessorRtl>& rtl = job.soc.rtl.coprocessor;
    if (soc.coprocessor() != nullptr && (!rtl || rtl->checks_cycles))
        coprocessor_ = &soc.coprocessor()->monitor();
}

MarkMeter::Mark MarkMeter::mark_at(Picoseconds time) const {
    const CoreCounters core = soc_.cpu().core().counters();
    Mark mark;
    mark.totals.time = time;
    mark.totals.instructions = core.instructions();
    mark.totals.cpu_cycles = soc_.cpu().clock().cycle_at(time);
    mark.cpu_side = meter_.with_user_devices(meter_.cpu_side_usage(core), time);
    if (coprocessor_ != nullptr) mark.commands_before = coprocessor_->queue().accepted();
    return mark;
}

void MarkMeter::add_mark(Picoseconds time) {
    if (coprocessor_ != nullptr) coprocessor_->catch_up(time);
    waiting_.push_back(mark_at(time));
    if (coprocessor_ == nullptr || waiting_.size() > most_waiting_marks) return flush(time);
    const Cycles idle = coprocessor_->queue().idle_at();
    if (idle <= coprocessor_->clock().cycle_at(time)) return flush(time);
    if (idle != never) return commands_issued(idle);
    // Most firmware waits before its marks, and so need not pay for a call after each command.
    if (!std::exchange(listens_, true))
        coprocessor_->on_issued([this](const Dispatcher::Command& command) { commands_issued(command.end); });
}

void MarkMeter::flush(Picoseconds time) {
    const CoprocessorCounters counters = meter_.coprocessor_counters(time);
    while (!waiting_.empty()) complete_oldest(time, counters, meter_.coprocessor_usage(time));
}

/// All that has issued so far ends before that cycle.
void MarkMeter::commands_issued(Cycles end) {
    while (!waiting_.empty() && !coprocessor_->queue().is_unissued(waiting_.front().commands_before - 1)) {
        const CoprocessorCounters counters = coprocessor_->counters_in(end);
        complete_oldest(coprocessor_->clock().time_of(end), counters,
                        coprocessor_->issued_usage(counters.busy));
    }
}

// The end of a run can cut off results that an earlier mark has counted on, but totals must not fall.
void MarkMeter::complete_oldest(Picoseconds time, const CoprocessorCounters& counters,
                                std::vector<Usage> usage) {
    Mark& mark = waiting_.front();
    const Picoseconds passed = mark.totals.time;
    Totals totals = mark.totals;
    totals.time = std::max({passed, time, last_.time});
    totals.energy_j =
        total_j(energy_by_module(meter_.joint_usage(std::move(mark.cpu_side), std::move(usage), totals.time),
                                 job_.technology, totals.time));
    totals.energy_j = std::max(totals.energy_j, last_.energy_j);
    totals.coprocessor_cycles = std::max(counters.busy, last_.coprocessor_cycles);
    totals.products = counters.count(FieldOperation::mul);
    waiting_.pop_front();
    listener_(passed, last_ = totals);
}

}  // namespace isovp
