// The check `values`: the RTL keeps its own time, and answers the CPU. The model gets each access once the
// RTL has answered it, and runs ahead of the SoC where it must. Each slot must get the model's results in the
// model's order, and each answer that does not depend on time must be the model's.
#pragma once

#include <deque>

#include "platform/rtl/final_results.h"
#include "platform/rtl/model_wrapper.h"
#include "platform/rtl/recent_cycles.h"

namespace isovp {

class SelfTimedRtl final : public ModelWrapper, private IssueObserver {
public:
    SelfTimedRtl(const CoprocessorRtl& rtl, const CoprocessorConfig& config, const RomImage& rom,
                 RtlCheck& check);

    Picoseconds interrupt_from(Picoseconds now) override;
    bool advance(Picoseconds time) override;
    Picoseconds stalled_until() const override { return stalled_ ? clock().time_of(cycle_) : 0; }
    void end_at(Picoseconds time) override { last_cycle_ = clock().cycle_at(time); }
    CoprocessorCounters counters(Picoseconds time) override;
    std::vector<Usage> usage(Picoseconds time) override;

    CoprocessorDriver& driver() { return driver_; }

private:
    void issued(const Issue& issue) override;
    void access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
    void await_answer(BusAccess& access);
    void yield_to_kernel();
    void run_until(Cycles cycle);
    bool step(BusAccess* access);
    void check_write(const CoprocessorOutputs& rtl);
    void check_answer(const BusAccess& access, const CoprocessorOutputs& rtl);
    void check_final_results(const BusAccess& answered);
    BusAccess repeat_on_model(BusAccess access);
    bool would_stall_model(const BusAccess& access);
    void advance_model(Cycles cycle);
    void fail(const std::string& what, RtlFailure::Kind kind = RtlFailure::Kind::differs);

    Cycles timeout_;
    CoprocessorDriver driver_;
    RecentCycles recent_;
    std::vector<std::deque<ExpectedWrite>> expected_;  ///< by slot
    std::size_t expected_count_ = 0;
    std::optional<FinalResults> final_results_;  ///< in their place, if the RTL runs another schedule
    CoprocessorOutputs model_outputs_;
    std::string difference_;  ///< in the present cycle

    Cycles cycle_ = 0;
    Cycles model_cycle_ = 0;
    Cycles matched_cycle_ = 0;  ///< on the model's time: the latest issue whose result the RTL has written
    Cycles last_cycle_ = never;
    Cycles busy_cycles_ = 0;
    Cycles idle_for_ = 0;
    Cycles silent_for_ = 0;
    bool interrupt_enabled_ = false;
    bool stalled_ = false;
    sc_core::sc_event no_event_;  ///< never notified: an access that gets to the last cycle waits for it
};

}  // namespace isovp
