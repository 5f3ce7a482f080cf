#include "ip/falu/falu.h"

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
    form_ = &multiplier().representation();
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

std::vector<Usage> Falu::usage() const {
    // An adder has a sum and a correction by p, two operand registers, and a register after each stage.
    const double word_adders = 2 * form_->bits() / block_bits;
    const auto flip_flops = static_cast<double>((2 + config_.add_latency) * form_->bits());
    const std::uint64_t passes = count(FieldOperation::add) + count(FieldOperation::sub) +
                                 count(FieldOperation::scale) * config_.scale_latency;
    Usage adders{"falu", {}, {}};
    adders.structure.word_adders = word_adders * config_.adders;
    adders.structure.flip_flops = flip_flops * config_.adders;
    adders.activity.word_additions = word_adders * static_cast<double>(passes);
    for (const UnitCounters& counters : adder_counters()) {
        adders.activity.clocked_bits += flip_flops * static_cast<double>(counters.active);
    }

    std::vector<Usage> usage{adders};
    for (const auto& lane : lanes_) usage.push_back(lane->unit.usage());
    return usage;
}

void Falu::connect(ProbeListener& listener) {
    for (std::size_t i = 0; i < adders_.size(); ++i) {
        adders_[i].probes.connect(
            listener, clock(),
            {"falu", "adder" + std::to_string(i), form_->stored_bits(), longest_addition(config_) + 1});
    }
    for (const auto& lane : lanes_) lane->unit.connect(listener);
}

}  // namespace isovp
