#include "ip/multiplier/multiplier_unit.h"

namespace isovp {

MultiplierUnit::MultiplierUnit(const sc_core::sc_module_name& name, const Clock& clock,
                               std::unique_ptr<Multiplier> model, tlm::tlm_target_socket<>* foreign)
    : ArithmeticUnit(name, clock),
      model_(std::move(model)),
      timeline_(model_->new_timeline()),
      ways_(dynamic_cast<IndependentWays*>(timeline_.get())),
      interval_(model_->timing().interval),
      plain_(foreign == nullptr) {
    if (foreign != nullptr)
        foreign_ = std::make_unique<ForeignMultiplier>(*foreign, clock, model_->representation());
}

Reservation MultiplierUnit::execute_on_foreign(FieldOperation operation, const OperandWords& operands) {
    Element result;
    Operands product;
    static_cast<OperandWords&>(product) = {operands.a, operands.b, result.data(), operands.cycle};
    const Cycles earliest =
        model_->leaves_starts_to_target() ? operands.cycle : timeline_->peek(operands.cycle).start;
    const Reservation reservation = foreign_->execute(operation, product, earliest);
    timeline_->book(reservation.start);
    account_.count(reservation, interval_);
    if (probed_) probes_.accept(operation, reservation.start, operands.a, operands.b);
    copy_words(operands.result, result.data(), model_->representation().words());
    if (probed_) probes_.deliver(operation, reservation, operands.result);
    return reservation;
}

void MultiplierUnit::publish_start(FieldOperation operation, Cycles start, const OperandWords& operands) {
    probes_.accept(operation, start, operands.a, operands.b);
    if (stages_.connected())
        stages_.publish(*timeline_, account_.counters().operations - 1, operands.a,
                        operation == FieldOperation::mul ? operands.b : nullptr);
}

void MultiplierUnit::convert(FieldOperation operation, Word* result, const Word* a) const {
    const Representation& form = model_->representation();
    if (operation == FieldOperation::enter) {
        form.enter(result, from_words(a, word_length(form.prime())) % form.prime());
    } else {
        to_words(result, form.words(), form.leave(a));
    }
}

UnitCounters MultiplierUnit::counters() const {
    UnitCounters counters = account_.counters();
    counters.occupied /= model_->timing().ways;
    return counters;
}

Usage MultiplierUnit::usage(const StatedFigures& stated) const {
    if (!circuit_) circuit_ = {model_->structure(), product_activity(*model_, stated)};
    const auto& [structure, work] = *circuit_;
    Usage usage{
        {ModuleType::multiplier}, structure, work.times(static_cast<double>(counters().operations)), stated};
    usage.clock_for(counters().active);
    return usage;
}

void MultiplierUnit::connect(ProbeListener& listener) {
    const UnitTiming timing = model_->timing();
    const std::uint64_t most_in_flight =
        (divide_up(timing.latency, timing.interval) + (timing.ways > 1 ? 1 : 0)) * timing.ways;
    probes_.connect(listener, clock(),
                    {"multiplier", basename(), model_->representation().stored_bits(), most_in_flight});
    stages_.connect(listener, clock(), basename(), *model_, most_in_flight);
    probed_ = probes_.connected() || stages_.connected();
    plain_ = !foreign_ && !probed_;
}

}  // namespace isovp
