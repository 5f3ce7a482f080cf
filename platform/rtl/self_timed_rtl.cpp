#include "platform/rtl/self_timed_rtl.h"

namespace isovp {
namespace {

/// A stalled access yields to the kernel this often, so that limits and signals are served.
constexpr Cycles rtl_slice_cycles = 1 << 17;

/// The model runs ahead in steps of this length, until it has what the RTL is compared with.
constexpr Cycles model_step_cycles = 16;

bool waits_for_all_commands(const BusAccess& access) {
    return access.address == register_map::wait.offset || access.address == register_map::result.offset;
}

}  // namespace

SelfTimedRtl::SelfTimedRtl(const CoprocessorRtl& rtl, const CoprocessorConfig& config, const RomImage& rom,
                           RtlCheck& check)
    : ModelWrapper(config, rom, check),
      timeout_(rtl.timeout),
      driver_(rtl, config, rom),
      expected_(max_slots) {
    model().add_observer(*this);
    if (driver_.has_earlier_schedule()) final_results_.emplace(model().rom());
    try {
        driver_.reset();
    } catch (const RtlStopped& stop) {
        fail(stop.description(), RtlFailure::Kind::stopped);
    }
}

void SelfTimedRtl::issued(const Issue& issue) {
    if (check().failed()) return;
    recent_.issued({issue.cycle, issue.address, issue.op});
    if (issue.d_after == nullptr) return;
    if (final_results_) return final_results_->note(issue);
    expected_[issue.d].emplace_back(issue);
    ++expected_count_;
}

void SelfTimedRtl::advance_model(Cycles cycle) {
    model_cycle_ = std::max(model_cycle_, cycle);
    model().advance(clock().time_of(model_cycle_));
}

void SelfTimedRtl::check_write(const CoprocessorOutputs& rtl) {
    if (final_results_) return final_results_->note(rtl);
    std::deque<ExpectedWrite>& writes = expected_[rtl.slot];
    const Cycles limit = model_cycle_ + timeout_;
    while (writes.empty() && model().queue().idle_at() == never && model_cycle_ < limit)
        advance_model(model_cycle_ + model_step_cycles);
    if (writes.empty()) {
        difference_ = fmt::format("writes slot {}, for which the model has no result", rtl.slot);
        return;
    }
    model_outputs_.writes = true;
    model_outputs_.slot = rtl.slot;
    model_outputs_.result = writes.front().value;
    matched_cycle_ = std::max(matched_cycle_, writes.front().issued);
    difference_ = write_difference(model().rom(), writes.front(), rtl);
    writes.pop_front();
    --expected_count_;
    if (difference_.empty()) ++check().outcome.results_checked;
}

// The model's own stall would wait for the kernel, whose time is not the model's.
bool SelfTimedRtl::would_stall_model(const BusAccess& access) {
    const Dispatcher& queue = model().queue();
    if (access.address >= coprocessor_map::window) return queue.idle_at() == never;
    if (access.writes) {
        const bool submits =
            access.address == register_map::command.offset || access.address == register_map::quick.offset;
        return submits && queue.room_at() == never;
    }

    return waits_for_all_commands(access) && queue.idle_at() == never;
}

BusAccess SelfTimedRtl::repeat_on_model(BusAccess access) {
    advance_model(std::max(cycle_, clock().cycle_at(kernel_time())));
    while (would_stall_model(access)) advance_model(model_cycle_ + model_step_cycles);
    Word data = access.data >> access.shift();
    tlm::tlm_generic_payload payload;
    prepare(payload, access.writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND, access.address, &data,
            access.size);
    sc_core::sc_time delay = to_kernel_time(clock().time_of(model_cycle_) - kernel_time());
    access_model(payload, delay);
    model_cycle_ = clock().cycle_at(kernel_time() + delay.value());
    access.refused = !payload.is_response_ok();
    access.take_data(payload);
    return access;
}

void SelfTimedRtl::check_answer(const BusAccess& access, const CoprocessorOutputs& rtl) {
    BusAccess expected = repeat_on_model(access);
    const bool may_differ = access.address == register_map::status.offset ||
                            access.address == register_map::error.offset ||
                            (final_results_ && access.address == register_map::slots.offset);
    if (may_differ && !access.writes) expected.data = rtl.data;
    model_outputs_.answers = true;
    model_outputs_.refuses = expected.refused;
    model_outputs_.data = expected.writes ? 0 : expected.data;
    difference_ = answer_difference(expected, rtl);

    if (difference_.empty() && waits_for_all_commands(access) && !expected.refused && expected_count_ != 0) {
        difference_ = fmt::format("answers {} though it has not written {} of the model's results",
                                  access.description(), expected_count_);
    }
    if (difference_.empty() && final_results_ && !expected.refused) check_final_results(expected);
}

void SelfTimedRtl::check_final_results(const BusAccess& answered) {
    const Word value = answered.data >> answered.shift();
    std::uint64_t& checked = check().outcome.results_checked;
    if (answered.address >= coprocessor_map::window && !answered.writes) {
        const auto slot = (answered.address - coprocessor_map::window) / coprocessor_map::slot_stride;
        difference_ = final_results_->compare(slot, checked);
    } else if (answered.address == register_map::wait.offset) {
        if ((value & register_map::status_error) != 0) final_results_->forget();
        difference_ = final_results_->compare_all(checked);
    } else if (answered.address == register_map::control.offset &&
               (value & register_map::control_reset) != 0) {
        final_results_->forget();
    }
}

/// Returns whether the access was answered, or else the RTL has failed.
bool SelfTimedRtl::step(BusAccess* access) {
    try {
        const CoprocessorOutputs& rtl = driver_.settle(access);
        driver_.publish(cycle_);
        const bool answered = access != nullptr && rtl.answers;
        model_outputs_.writes = model_outputs_.answers = model_outputs_.refuses = false;
        model_outputs_.data = 0;
        model_outputs_.interrupt = rtl.interrupt;
        if (rtl.writes) check_write(rtl);
        if (answered && difference_.empty()) {
            check_answer(*access, rtl);
            access->refused = rtl.refuses;
            if (!access->writes) access->data = rtl.data;
        }
        recent_.record(cycle_, matched_cycle_, access, model_outputs_, rtl);
        if (!difference_.empty()) fail(difference_);

        const bool works = rtl.busy || (access != nullptr && !answered);
        busy_cycles_ += rtl.busy ? 1 : 0;
        idle_for_ = rtl.busy || access != nullptr ? 0 : idle_for_ + 1;
        silent_for_ = works && !rtl.writes ? silent_for_ + 1 : 0;
        if (silent_for_ > timeout_) {
            fail(fmt::format("has been busy for {} cycles without a result; if it needs that long, raise "
                             "coprocessor.rtl_timeout_cycles",
                             timeout_),
                 RtlFailure::Kind::stopped);
        }
        driver_.tick();
        ++cycle_;
        ++check().outcome.cycles;
        return answered || check().failed();
    } catch (const RtlStopped& stop) {
        fail(stop.description(), RtlFailure::Kind::stopped);
        return true;
    }
}

void SelfTimedRtl::run_until(Cycles cycle) {
    if (stalled_) return;
    while (cycle_ < cycle && idle_for_ < longest_idle_stretch && !check().failed()) step(nullptr);
    cycle_ = std::max(cycle_, cycle);
}

bool SelfTimedRtl::advance(Picoseconds time) {
    run_until(clock().cycle_at(time));
    return idle_for_ != 0;
}

void SelfTimedRtl::yield_to_kernel() {
    stalled_ = true;
    if (cycle_ >= last_cycle_) sc_core::wait(no_event_);
    sc_core::wait(to_kernel_time(clock().time_of(cycle_) - kernel_time()));
    stalled_ = false;
}

void SelfTimedRtl::await_answer(BusAccess& access) {
    for (Cycles waited = 1; !check().failed() && !step(&access); ++waited) {
        if (waited % rtl_slice_cycles == 0 || cycle_ >= last_cycle_) yield_to_kernel();
    }
}

void SelfTimedRtl::access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    BusAccess access(payload);
    advance(kernel_time() + delay.value());
    await_answer(access);
    const Word data = access.data >> access.shift();
    if (!access.writes) std::memcpy(payload.get_data_ptr(), &data, access.size);
    if (access.writes && !access.refused && access.address == register_map::interrupt.offset)
        interrupt_enabled_ = (data & 1) != 0;
    payload.set_response_status(access.refused ? tlm::TLM_ADDRESS_ERROR_RESPONSE : tlm::TLM_OK_RESPONSE);
    delay = to_kernel_time(clock().time_of(cycle_) - kernel_time());
}

// Nothing tells ahead when the RTL's line will rise, so the CPU has to ask in every cycle.
Picoseconds SelfTimedRtl::interrupt_from(Picoseconds now) {
    if (!interrupt_enabled_ || check().failed()) return never;
    advance(now);
    try {
        if (!stalled_ && !check().failed() && driver_.settle(nullptr).interrupt) return now;
    } catch (const RtlStopped& stop) {
        fail(stop.description(), RtlFailure::Kind::stopped);
    }
    return clock().time_of(cycle_ + 1);
}

// The counts of events are the model's. Of the RTL's busy cycles, only their number is known.
CoprocessorCounters SelfTimedRtl::counters(Picoseconds time) {
    advance(time);
    advance_model(cycle_);
    CoprocessorCounters counters = model().counters(clock().time_of(model_cycle_));
    counters.elapsed = clock().cycle_at(time);
    counters.busy = std::min(busy_cycles_, counters.elapsed);
    counters.states = {{ControllerState::busy, counters.busy},
                       {ControllerState::idle, counters.elapsed - counters.busy}};
    for (UnitCycles& unit : counters.units) unit.cycles = std::min(unit.cycles, counters.busy);
    return counters;
}

std::vector<Usage> SelfTimedRtl::usage(Picoseconds time) { return model().issued_usage(counters(time).busy); }

void SelfTimedRtl::fail(const std::string& what, RtlFailure::Kind kind) {
    if (check().failed()) return;
    recent_.explain(check().outcome);
    check().fail(
        {kind, fmt::format("in cycle {}, the coprocessor's RTL {}{}", cycle_, what, driver_.mismatch())});
}

}  // namespace isovp
