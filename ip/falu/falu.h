// The field ALU: its adders, and the multipliers behind their own sockets.
#pragma once

#include "ip/core/arithmetic_port.h"
#include "ip/core/unit_probes.h"
#include "ip/falu/falu_circuit.h"
#include "ip/falu/unit_bookings.h"
#include "ip/multiplier/multiplier_unit.h"

namespace isovp {

class Falu final : public ArithmeticUnit {
public:
    Falu(const sc_core::sc_module_name& name, const Clock& clock, const FaluConfig& config,
         const BigInt& prime);

    /// All multipliers are alike; this is the first.
    const Multiplier& multiplier() const { return *multiplier_; }

    const Timeline& timeline(std::size_t multiplier) const { return lanes_[multiplier]->unit.timeline(); }

    /// The first cycle from `earliest` on in which the operation could start.
    Cycles first_start(FieldOperation operation, Cycles earliest) const {
        return first_start_of(operation, earliest, adder_bookings_, timeline(turns_.next_multiplier()),
                              reduction_passes_);
    }

    /// The number of the multiplier, or of the adder, that took the last operation of its kind.
    std::size_t last_multiplier() const { return last_multiplier_; }
    std::size_t last_adder() const { return last_adder_; }

    std::uint64_t count(FieldOperation operation) const { return counts_[static_cast<unsigned>(operation)]; }
    std::vector<UnitCounters> adder_counters() const;
    std::vector<UnitCounters> multiplier_counters() const;

    /// The adders' line, then one for each multiplier. Flip-flops without a clock gate count for `busy`
    /// cycles.
    std::vector<Usage> usage(Cycles busy) const;
    void connect(ProbeListener& listener);

    /// Returns false if the timing of an operation depends on more than that state, or if a probe shows it.
    bool add_to(TimingState& state);

    // These give only the values, for operations whose timing is accounted for elsewhere.

    /// As for Representation::multiply_together.
    void compute_products(const FieldOperands* products, unsigned count) const {
        if (multiplies_together_) return form_->multiply_together(products, count);
        for (unsigned i = 0; i < count; ++i)
            multiplier_->multiply(products[i].result, products[i].a, products[i].b);
    }
    void compute_row(const FieldOperands* row, unsigned count) const { form_->combine(row, count); }
    /// Any one operation but a conversion.
    void compute(const FieldOperands& operands, std::uint32_t argument) const {
        if (operands.operation == FieldOperation::mul) return compute_products(&operands, 1);
        compute_on_adder(operands.operation, argument, {operands.a, operands.b, operands.result});
    }

    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
        serve(*this, payload, delay, payload.get_extension<Operands>());
    }

private:
    struct Adder {
        UnitAccount account;
        UnitProbes probes;
    };

    /// As FaluCircuit gives them. A profile asks for the usage after every command.
    struct CircuitFigures {
        explicit CircuitFigures(const FaluCircuit& circuit);

        Structure structure;
        Activity operands, first_pass, later_pass, extra_cycle, scaling;
        double ungated_flip_flops;
    };

    struct Lane {
        Lane(unsigned number, const Clock& clock, const FaluConfig& config, const BigInt& prime);

        MultiplierUnit unit;
        ArithmeticPort<MultiplierUnit> port;
    };

    friend ArithmeticUnit;
    friend ArithmeticPort<Falu>;

    static bool supports(FieldOperation /*operation*/) { return true; }

    bool is_plain() const { return !probed_; }

    template <bool plain = false>
    Reservation execute(FieldOperation operation, std::uint32_t argument, const OperandWords& operands) {
        ++counts_[static_cast<unsigned>(operation)];
        if (!uses_multiplier(operation)) return execute_on_adder<plain>(operation, argument, operands);
        if (needs_both_units(operation, reduction_passes_)) return convert_and_reduce(operation, operands);
        return execute_on_multiplier(operation, operands, operands.cycle);
    }

    Reservation execute_on_multiplier(FieldOperation operation, const OperandWords& operands,
                                      Cycles earliest) {
        last_multiplier_ = turns_.take();
        return lanes_[last_multiplier_]->port.execute(operation, 0, operands.result, operands.a, operands.b,
                                                      earliest);
    }

    Reservation convert_and_reduce(FieldOperation operation, const OperandWords& operands);

    template <bool plain>
    Reservation execute_on_adder(FieldOperation operation, std::uint32_t argument,
                                 const OperandWords& operands) {
        last_adder_ = adder_bookings_.next_adder();
        Adder& adder = adders_[last_adder_];
        const UnitTiming timing = adder_timing(config_, operation, reduction_passes_);
        Reservation reservation = adder_bookings_.book(operands.cycle, timing);
        if (!plain && adder.probes.connected())
            adder.probes.accept(operation, reservation.start, operands.a, operands.b);
        const bool corrected = compute_on_adder(operation, argument, operands);
        if (config_.correction_extra != 0 && corrected) {
            reservation.done += config_.correction_extra;
            correction_cycles_ += config_.correction_extra;
        }
        adder.account.count(reservation, timing.interval);
        if (!plain && adder.probes.connected()) adder.probes.deliver(operation, reservation, operands.result);
        return reservation;
    }

    /// Returns whether the result needed a correction by p.
    bool compute_on_adder(FieldOperation operation, std::uint32_t argument,
                          const OperandWords& operands) const {
        switch (operation) {
            case FieldOperation::add: return form_->add(operands.result, operands.a, operands.b);
            case FieldOperation::sub: return form_->subtract(operands.result, operands.a, operands.b);
            case FieldOperation::scale:
                form_->scale(operands.result, operands.a, static_cast<std::int32_t>(argument));
                break;
            case FieldOperation::is_zero: operands.result[0] = form_->is_zero(operands.a) ? 1 : 0; break;
            default: {
                const bool second = operation == FieldOperation::select && argument != 0;
                copy_words(operands.result, second ? operands.b : operands.a, form_->words());
            }
        }
        return false;
    }

    FaluConfig config_;
    mutable std::optional<CircuitFigures> circuit_;  ///< counted when it is first asked for
    std::vector<Adder> adders_;
    std::vector<std::unique_ptr<Lane>> lanes_;
    AdderBookings adder_bookings_;
    MultiplierTurns turns_;
    std::size_t last_multiplier_ = 0;
    std::size_t last_adder_ = 0;
    unsigned reduction_passes_ = 0;
    std::uint64_t correction_cycles_ = 0;
    bool probed_ = false;
    bool multiplies_together_ = false;
    const Multiplier* multiplier_ = nullptr;
    const Representation* form_ = nullptr;
    std::array<std::uint64_t, field_operation_count> counts_{};
};

}  // namespace isovp
