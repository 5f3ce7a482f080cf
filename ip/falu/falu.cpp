#include "ip/falu/falu.h"

#include <numeric>

namespace isovp {

Falu::Lane::Lane(unsigned number, const Clock& clock, const FaluConfig& config, const BigInt& prime)
    : unit(("multiplier" + std::to_string(number)).c_str(), clock,
           create_multiplier(config.multiplier, prime),
           config.foreign_multipliers != nullptr ? &config.foreign_multipliers->socket(number) : nullptr),
      port((std::string(unit.basename()) + "_port").c_str(), clock, unit.model().representation().words()) {
    port.bind(unit.socket);
}

Falu::Falu(const sc_core::sc_module_name& name, const Clock& clock, const FaluConfig& config,
           const BigInt& prime)
    : ArithmeticUnit(name, clock),
      config_(config),
      adders_(config.adders),
      adder_bookings_(config.adders),
      turns_(config.multipliers) {
    for (unsigned i = 0; i < config.multipliers; ++i)
        lanes_.push_back(std::make_unique<Lane>(i, clock, config, prime));
    multiplier_ = &lanes_.front()->unit.model();
    form_ = &multiplier_->representation();
    reduction_passes_ = reduction_passes(*form_);
    multiplies_together_ = form_->multiplies_together();
}

// The multiplier's model gives the reduced value already, so the adder only takes its time.
Reservation Falu::convert_and_reduce(FieldOperation operation, const OperandWords& operands) {
    last_adder_ = adder_bookings_.next_adder();
    Adder& adder = adders_[last_adder_];
    const Reservation product =
        execute_on_multiplier(operation, operands, adder_bookings_.peek(operands.cycle));
    const UnitTiming timing = timing_of_passes(config_, reduction_passes_);
    const Reservation reduction = adder_bookings_.book(product.done, timing);
    const Reservation whole{product.start, reduction.done};
    adder.account.count(whole, product.done - product.start + timing.interval);
    if (adder.probes.connected()) {
        adder.probes.accept(operation, reduction.start, operands.result, operands.result);
        adder.probes.deliver(operation, reduction, operands.result);
    }
    return whole;
}

bool Falu::add_to(TimingState& state) {
    adder_bookings_.add_to(state);
    turns_.add_to(state);
    for (Adder& adder : adders_) adder.account.add_to(state);
    for (std::uint64_t& count : counts_) state.counters.push_back(&count);
    for (const auto& lane : lanes_) {
        if (!lane->unit.add_to(state)) return false;
    }
    return !probed_ && config_.correction_extra == 0;
}

std::vector<UnitCounters> Falu::adder_counters() const {
    std::vector<UnitCounters> counters;
    for (const Adder& adder : adders_) counters.push_back(adder.account.counters());
    return counters;
}

std::vector<UnitCounters> Falu::multiplier_counters() const {
    std::vector<UnitCounters> counters;
    for (const auto& lane : lanes_) counters.push_back(lane->unit.counters());
    return counters;
}

Falu::CircuitFigures::CircuitFigures(const FaluCircuit& circuit)
    : structure(circuit.structure()),
      operands(circuit.operands()),
      first_pass(circuit.first_pass()),
      later_pass(circuit.later_pass()),
      extra_cycle(circuit.extra_cycle()),
      scaling(circuit.scaling()),
      ungated_flip_flops(circuit.ungated_flip_flops()) {}

std::vector<Usage> Falu::usage(Cycles busy) const {
    if (!circuit_) circuit_.emplace(FaluCircuit(config_, *multiplier_));
    const auto times = [this](FieldOperation operation) { return static_cast<double>(count(operation)); };
    const auto all = static_cast<double>(std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0}));
    const double scalings = times(FieldOperation::scale);
    const double conversions = times(FieldOperation::enter) + times(FieldOperation::leave);
    const double first_passes = all - times(FieldOperation::mul) - conversions;
    const double later_passes = scalings * static_cast<double>(scale_passes(config_) - 1) +
                                times(FieldOperation::is_zero) * (std::max(reduction_passes_, 1U) - 1) +
                                conversions * reduction_passes_;
    const auto extra_cycles =
        static_cast<double>(count(FieldOperation::sub) * config_.subtract_extra + correction_cycles_);
    Usage adders{{ModuleType::falu},
                 circuit_->structure,
                 circuit_->operands.times(all) + circuit_->first_pass.times(first_passes) +
                     circuit_->later_pass.times(later_passes) + circuit_->extra_cycle.times(extra_cycles) +
                     circuit_->scaling.times(scalings)};
    adders.activity.clocked_bits += circuit_->ungated_flip_flops * config_.adders * static_cast<double>(busy);

    std::vector<Usage> usage;
    usage.reserve(1 + lanes_.size());
    usage.push_back(std::move(adders));
    for (const auto& lane : lanes_) usage.push_back(lane->unit.usage(config_.multiplier.stated));
    return usage;
}

void Falu::connect(ProbeListener& listener) {
    probed_ = false;
    for (std::size_t i = 0; i < adders_.size(); ++i) {
        adders_[i].probes.connect(
            listener, clock(),
            {"falu", "adder" + std::to_string(i), form_->stored_bits(), longest_addition(config_) + 1});
        probed_ = probed_ || adders_[i].probes.connected();
    }
    for (const auto& lane : lanes_) lane->unit.connect(listener);
}

}  // namespace isovp
