// A multiplier as a SystemC module. It also converts to and from its representation, at the cost of a
// product.
#pragma once

#include "ip/core/arithmetic_port.h"
#include "ip/core/unit_probes.h"
#include "ip/multiplier/foreign_multiplier.h"
#include "ip/multiplier/multiplier.h"
#include "ip/multiplier/stage_probes.h"

namespace isovp {

class MultiplierUnit final : public ArithmeticUnit {
public:
    /// With `foreign`, that target computes the products in the model's place.
    MultiplierUnit(const sc_core::sc_module_name& name, const Clock& clock, std::unique_ptr<Multiplier> model,
                   tlm::tlm_target_socket<>* foreign = nullptr);

    const Multiplier& model() const { return *model_; }
    const Timeline& timeline() const { return *timeline_; }
    UnitCounters counters() const;
    Usage usage(const StatedFigures& stated) const;
    void connect(ProbeListener& listener);

    /// Returns false if the timing of a product depends on more than that state, or if a probe shows it.
    bool add_to(TimingState& state) {
        account_.add_to(state);
        return plain_ && timeline_->add_to(state);
    }

    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
        serve(*this, payload, delay, payload.get_extension<Operands>());
    }

private:
    friend ArithmeticUnit;
    friend ArithmeticPort<MultiplierUnit>;

    static bool supports(FieldOperation operation) { return uses_multiplier(operation); }

    bool is_plain() const { return plain_; }

    template <bool plain = false>
    Reservation execute(FieldOperation operation, std::uint32_t /*argument*/, const OperandWords& operands) {
        if (!plain && foreign_) return execute_on_foreign(operation, operands);
        const Reservation reservation =
            ways_ != nullptr ? ways_->book(operands.cycle) : timeline_->book(operands.cycle);
        account_.count(reservation, interval_);
        if (!plain && probed_) publish_start(operation, reservation.start, operands);
        if (operation == FieldOperation::mul) {
            model_->multiply(operands.result, operands.a, operands.b);
        } else {
            convert(operation, operands.result, operands.a);
        }
        if (!plain && probed_) probes_.deliver(operation, reservation, operands.result);
        return reservation;
    }

    Reservation execute_on_foreign(FieldOperation operation, const OperandWords& operands);
    void publish_start(FieldOperation operation, Cycles start, const OperandWords& operands);
    void convert(FieldOperation operation, Word* result, const Word* a) const;

    std::unique_ptr<Multiplier> model_;
    std::unique_ptr<Timeline> timeline_;
    IndependentWays* ways_;  ///< the timeline, if it is of that kind, which can be inlined
    std::unique_ptr<ForeignMultiplier> foreign_;
    Cycles interval_;
    UnitAccount account_;
    bool probed_ = false;
    bool plain_;
    UnitProbes probes_;
    StageProbes stages_;
    mutable std::optional<std::pair<Structure, Activity>> circuit_;  ///< counted when it is first asked for
};

}  // namespace isovp
