#include "platform/rtl/cycle_checker.h"

namespace isovp {

CycleChecker::CycleChecker(const CoprocessorRtl& rtl, const CoprocessorConfig& config, const RomImage& rom,
                           RtlCheck& check)
    : rom_(rom), timeout_(rtl.timeout), check_(check), driver_(rtl, config, rom) {
    try {
        driver_.reset();
    } catch (const RtlStopped& stop) {
        fail(0, stop.description(), RtlFailure::Kind::stopped);
    }
}

void CycleChecker::issued(const Issue& issue) {
    if (check_.failed()) return;
    recent_.issued({issue.cycle, issue.address, issue.op});
    if (issue.d_after != nullptr) expected_.emplace_hint(expected_.end(), issue.written, issue);
}

void CycleChecker::follow(Cycles begin, Cycles end, bool interrupt, const BusAccess* access) {
    Cycles cycle = begin;
    try {
        for (; cycle < end && !check_.failed(); ++cycle) {
            compare(cycle, interrupt, access);
            if (idle_for_ >= longest_idle_stretch && expected_.empty()) return;
        }
    } catch (const RtlStopped& stop) {
        fail(cycle, stop.description(), RtlFailure::Kind::stopped);
    }
}

void CycleChecker::compare(Cycles cycle, bool interrupt, const BusAccess* access) {
    const ExpectedWrite* write =
        !expected_.empty() && expected_.begin()->first == cycle ? &expected_.begin()->second : nullptr;
    model_.answers = access != nullptr && access->end == cycle;
    model_.refuses = model_.answers && access->refused;
    model_.data = model_.answers && !access->writes ? access->data : 0;
    model_.interrupt = interrupt;
    model_.writes = write != nullptr;
    if (write != nullptr) {
        model_.slot = write->slot;
        model_.result = write->value;
    }
    const CoprocessorOutputs& rtl = driver_.settle(access);
    driver_.publish(cycle);
    recent_.record(cycle, cycle, access, model_, rtl);
    ++check_.outcome.cycles;

    if (write != nullptr) {
        if (!rtl.writes) {
            return fail_as_missing(cycle,
                                   fmt::format("does not write slot {} as the model does, {}", write->slot,
                                               rom_place(rom_, write->address)),
                                   access, [&](const CoprocessorOutputs& later) {
                                       return later.writes && later.slot == write->slot;
                                   });
        }
        if (const std::string what = write_difference(rom_, *write, rtl); !what.empty())
            return fail(cycle, what);
        expected_.erase(expected_.begin());
        ++check_.outcome.results_checked;
    } else if (rtl.writes) {
        const auto next = std::find_if(expected_.begin(), expected_.end(),
                                       [&](const auto& entry) { return entry.second.slot == rtl.slot; });
        return fail(
            cycle, fmt::format("writes slot {}, but the model {}", rtl.slot,
                               next == expected_.end() ? "writes nothing"
                                                       : fmt::format("only in cycle {}, {}", next->first,
                                                                     rom_place(rom_, next->second.address))));
    }

    if (access != nullptr && access->end == cycle) {
        if (!rtl.answers) {
            return fail_as_missing(cycle,
                                   fmt::format("does not answer {} as the model does", access->description()),
                                   access, [](const CoprocessorOutputs& later) { return later.answers; });
        }
        if (const std::string what = answer_difference(*access, rtl); !what.empty()) return fail(cycle, what);
    } else if (rtl.answers) {
        return fail(cycle, access == nullptr ? "answers though there is no access"
                                             : fmt::format("answers {}, which the model still stalls",
                                                           access->description()));
    }
    if (rtl.interrupt != interrupt)
        return fail(cycle, fmt::format("has its interrupt line {}, unlike the model",
                                       rtl.interrupt ? "high" : "low"));

    idle_for_ = rtl.busy || access != nullptr ? 0 : idle_for_ + 1;
    driver_.tick();
}

// The RTL runs on alone, to tell a wrong latency from an answer that never comes.
void CycleChecker::fail_as_missing(Cycles cycle, const std::string& what, const BusAccess* access,
                                   const std::function<bool(const CoprocessorOutputs&)>& comes) {
    const CoprocessorOutputs* rtl = &driver_.settle(access);
    for (Cycles late = 1; late <= timeout_; ++late) {
        if (rtl->answers) access = nullptr;
        driver_.tick();
        rtl = &driver_.settle(access);
        if (comes(*rtl)) return fail(cycle, fmt::format("{}. It does so in cycle {}", what, cycle + late));
        if (!rtl->busy && access == nullptr) return fail(cycle, what);
    }
    fail(cycle, fmt::format("{}. Nor does it in {} cycles more", what, timeout_), RtlFailure::Kind::stopped);
}

void CycleChecker::fail(Cycles cycle, const std::string& what, RtlFailure::Kind kind) {
    if (check_.failed()) return;
    recent_.explain(check_.outcome);
    check_.fail(
        {kind, fmt::format("in cycle {}, the coprocessor's RTL {}{}", cycle, what, driver_.mismatch())});
}

}  // namespace isovp
