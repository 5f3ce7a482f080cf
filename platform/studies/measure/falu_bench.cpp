#include "platform/studies/measure/falu_bench.h"

#include "ip/falu/falu.h"

namespace isovp {
namespace {

/// In a round, each way of each unit takes one operation.
constexpr unsigned rounds = 8;
constexpr unsigned most_traced = 16;

}  // namespace

class FaluBench::Module final : public sc_core::sc_module {
public:
    Module(const sc_core::sc_module_name& name, const CoprocessorConfig& settings)
        : sc_module(name),
          config(settings.machine.falu),
          clock(settings.frequency_mhz),
          falu("falu", clock, config, settings.prime),
          port("port", clock, falu.multiplier().representation().words()) {
        port.bind(falu.socket);
    }

    /// Offers the operation in the cycle after the last was taken.
    Reservation run(FieldOperation operation, Element& result, const Element& a, const Element& b) {
        const Reservation reservation = port.execute(operation, 0, result.data(), a.data(), b.data(), next);
        next = reservation.start + 1;
        drained = std::max(drained, reservation.done);
        return reservation;
    }

    /// The inverse of a small number fills the operand's width, in a trace and for RTL. With a variable-time
    /// adder, the data would change the timing, so there it is 0.
    Element operand(unsigned number) const {
        const Representation& form = falu.multiplier().representation();
        Element element{};
        const bool is_seen = traced || config.foreign_multipliers != nullptr;
        if (is_seen && config.correction_extra == 0 && modulo(number, form.prime()) != 0)
            form.enter(element.data(), inverse_modulo(number, form.prime()));
        return element;
    }

    /// The interval is taken between whole rounds, after as many to warm up.
    template <class Observe>
    UnitMeasurement saturate(FieldOperation operation, unsigned per_round, Observe observe) {
        Element result{};
        const unsigned count = rounds * per_round;
        std::vector<Reservation> reservations;
        next = drained;
        for (unsigned i = 0; i <= 2 * count; ++i)
            observe(
                i, reservations.emplace_back(run(operation, result, operand(2 * i + 2), operand(2 * i + 3))));
        return {reservations[0].done - reservations[0].start,
                static_cast<double>(reservations.back().start - reservations[count].start) / count};
    }

    FaluConfig config;
    Clock clock;
    Falu falu;
    ArithmeticPort<Falu> port;
    bool traced = false;
    Cycles next = 0;
    Cycles drained = 0;
};

FaluBench::FaluBench(const CoprocessorConfig& config, ProbeListener* listener)
    : module_(std::make_unique<Module>("bench", config)) {
    module_->traced = listener != nullptr;
    if (module_->traced) module_->falu.connect(*listener);
    sc_core::sc_start(sc_core::SC_ZERO_TIME);  // binds the sockets; the units never wait
}

FaluBench::~FaluBench() = default;

Measurement FaluBench::measure() {
    const FaluConfig& config = module_->config;
    const Multiplier& multiplier = module_->falu.multiplier();
    const unsigned ways = config.multipliers * multiplier.timing().ways;
    Measurement result;
    result.multiply = module_->saturate(FieldOperation::mul, ways, [&](unsigned i, Reservation reservation) {
        const unsigned unit = i % config.multipliers;
        if (i >= std::clamp(2 * ways, 4U, most_traced)) return;
        result.first_products.push_back({unit, reservation, module_->falu.timeline(unit).phases()});
    });
    // The utilisation is that of the word multipliers. A kind that has none counts as busy for its whole
    // interval, and so does one whose structure is only a guess at its cost.
    const bool is_opaque = config.multiplier.kind == rtl_kind_name || config.multiplier.kind == "generic";
    const double word_multipliers =
        is_opaque ? 0 : multiplier.structure().word_multipliers * config.multipliers;
    result.multiply.utilisation = word_multipliers == 0 ? 1
                                                        : multiplier.work().word_products /
                                                              (word_multipliers * result.multiply.interval);
    result.add = module_->saturate(FieldOperation::add, config.adders, [](unsigned, Reservation) {});
    result.add.utilisation = 1 / (config.adders * result.add.interval);
    result.usage = module_->falu.usage(module_->drained);
    return result;
}

RawResults FaluBench::compute(const BigInt& a, const BigInt& b) {
    RawResults raw{};
    module_->next = module_->drained + 1;
    module_->run(FieldOperation::enter, raw.a, to_element(a), raw.a);
    module_->run(FieldOperation::enter, raw.b, to_element(b), raw.b);
    module_->run(FieldOperation::mul, raw.product, raw.a, raw.b);
    module_->run(FieldOperation::add, raw.sum, raw.a, raw.b);
    module_->run(FieldOperation::sub, raw.difference, raw.a, raw.b);
    return raw;
}

Picoseconds FaluBench::time() const { return module_->clock.time_of(module_->drained + 1); }

const Multiplier& FaluBench::multiplier() const { return module_->falu.multiplier(); }

}  // namespace isovp
