#include "platform/rtl/rtl_multipliers.h"

#include "platform/host/signals.h"
#include "platform/rtl/multiplier_stress.h"
#include "platform/rtl/test_vectors.h"

namespace isovp {

class RtlMultipliers::Unit final : public ArithmeticUnit {
public:
    Unit(const sc_core::sc_module_name& name, RtlMultipliers& all)
        : ArithmeticUnit(name, all.clock_), all_(all), design_(all.design_) {
        guarded([&] {
            timed_.emplace(design_, /*silent=*/false);
            if (design_.overlaps) alone_.emplace(design_, /*silent=*/true);
        });
    }

    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
        serve(*this, payload, delay, payload.get_extension<Operands>());
    }

    void connect(ProbeListener& listener) {
        guarded([&] {
            timed_.emplace(design_, /*silent=*/false, /*with_signals=*/true);
            timed_->connect(listener, clock(), basename());
        });
    }

    void advance(Cycles cycle) {
        if (design_.overlaps) guarded([&] { timed_->run_until(cycle); });
    }

    void drain() {
        guarded([&] { timed_->drain(); });
    }

    void stress(const OperandStream& operands) {
        RtlOutcome& outcome = all_.check_.outcome;
        if (outcome.failure) return;
        MultiplierStress stress(design_, *all_.model_, *timed_);
        try {
            stress.test_handshake();
            stress.test_operands(operands);
        } catch (const RtlMistake& mistake) {
            RtlFailure failure = failure_of(mistake, mistake.earlier ? &*mistake.earlier : nullptr);
            failure.message = fmt::format("driven alone, {}, {}", stress.circumstances(), failure.message);
            failure.under_stress = true;
            all_.check_.fail(std::move(failure));
        }
        outcome.end = timed_->now();
    }

    Cycles cycles_simulated() const {
        return (timed_ ? timed_->cycles_simulated() : 0) + (alone_ ? alone_->cycles_simulated() : 0);
    }

    static bool supports(FieldOperation operation) { return operation == FieldOperation::mul; }

    Reservation execute(FieldOperation /*operation*/, std::uint32_t /*argument*/, const Operands& operands) {
        const Representation& form = all_.model_->representation();
        std::copy_n(operands.a, form.words(), product_.a.begin());
        std::copy_n(operands.b, form.words(), product_.b.begin());
        all_.model_->multiply(operands.result, product_.a.data(), product_.b.data());

        // The mean so far is the model's latency, for the products that the RTL does not compute.
        product_.start = std::max(operands.cycle, free_at_);
        product_.done =
            product_.start +
            (all_.products_ == 0 ? design_.latency : (all_.latencies_ + all_.products_ / 2) / all_.products_);
        if (all_.products_ < design_.products_to_check && is_reduced(operands.a) && is_reduced(operands.b))
            guarded([&] { run_on_rtl(operands.result); }, &product_);

        const bool asks_when_ready = design_.handshake == Handshake::valid_ready && timed_ &&
                                     all_.products_ < design_.products_to_check;
        free_at_ = !design_.overlaps ? product_.done + design_.recovery
                                     : product_.start + (asks_when_ready ? 1 : design_.interval);
        return {product_.start, product_.done};
    }

private:
    /// Faulty firmware can multiply other values. The module owes no particular result for those.
    bool is_reduced(const Word* value) const {
        return mpn_cmp(value, mpz_limbs_read(design_.prime.get_mpz_t()), word_length(design_.prime)) < 0;
    }

    void run_on_rtl(const Word* expected) {
        product_.address = all_.issuing_address ? all_.issuing_address() : 0;
        const Cycles earliest = product_.start;
        RtlProduct product = product_;
        if (alone_) {
            alone_->run_alone(product, alone_->now() + 1);
        } else {
            timed_->run_alone(product, earliest);
        }
        const Cycles latency = product.done - product.start;
        Element model{};
        std::copy_n(expected, word_length(design_.prime), model.begin());
        if (product.result != model) {
            const std::string difference = wrong_product(design_, product.result, model) + hint();
            if (alone_) show_in_waveform(product, earliest);
            throw RtlMistake(RtlFailure::Kind::differs, difference);
        }
        product_.start = alone_ ? timed_->run_overlapped(product, earliest) : product.start;
        product_.done = product_.start + latency;
        ++all_.products_;
        all_.latencies_ += latency;
        RtlOutcome& outcome = all_.check_.outcome;
        outcome.shortest_product = std::min(outcome.shortest_product, latency);
        outcome.longest_product = std::max(outcome.longest_product, latency);
        ++outcome.results_checked;
    }

    const char* hint() const {
        if (all_.products_ != 0) return "";
        return design_.handshake == Handshake::fixed
                   ? "; check multiplier.latency, multiplier.form, multiplier.r_bits and the module's reset"
                   : "; check multiplier.form, multiplier.r_bits and the module's reset";
    }

    /// A waveform has only the timed instance, so that repeats a product which went wrong alone.
    void show_in_waveform(const RtlProduct& product, Cycles earliest) {
        try {
            product_.start = timed_->run_overlapped(product, earliest);
            timed_->drain();
        } catch (const RtlMistake&) {
            return;  // the first mistake is the one to tell
        }
    }

    RtlFailure failure_of(const RtlMistake& mistake, const RtlProduct* product) const {
        RtlFailure failure{mistake.kind, fmt::format("the multiplier's RTL {}", mistake.what())};
        if (product != nullptr) {
            failure.message += fmt::format(". The product of {} and {} starts in cycle {}",
                                           hex_of(product->a), hex_of(product->b), product->start);
        }
        if (!timed_) return failure;
        const Cycles first = product != nullptr ? product->start : timed_->now();
        failure.stretch = {first, std::max(first, timed_->now())};
        return failure;
    }

    /// Does nothing after a failure, and turns a mistake into one.
    template <class Step>
    void guarded(Step step, const RtlProduct* current = nullptr) {
        if (all_.check_.failed()) return;
        try {
            step();
        } catch (const RtlMistake& mistake) {
            const RtlProduct* product = mistake.earlier ? &*mistake.earlier : current;
            RtlFailure failure = failure_of(mistake, product);
            if (product != nullptr && all_.place_of)
                failure.message += ", " + all_.place_of(product->address);
            if (mistake.earlier)
                failure.message += ". It is right alone, and goes wrong only when products overlap";
            all_.check_.fail(std::move(failure));
        }
    }

    RtlMultipliers& all_;
    const MultiplierRtl& design_;
    std::optional<MultiplierDriver> timed_;  ///< it runs on the coprocessor's cycles
    std::optional<MultiplierDriver> alone_;  ///< only if products overlap
    RtlProduct product_;                     ///< on the coprocessor's cycles
    Cycles free_at_ = 0;
};

RtlMultipliers::RtlMultipliers(const MultiplierRtl& design, const MultiplierConfig& model, const Clock& clock,
                               RtlCheck& check)
    : design_(design), model_(create_multiplier(model, design.prime)), clock_(clock), check_(check) {}

RtlMultipliers::~RtlMultipliers() = default;

tlm::tlm_target_socket<>& RtlMultipliers::socket(unsigned number) {
    const std::string name = fmt::format("multiplier{}_rtl", number);
    return units_.emplace_back(std::make_unique<Unit>(name.c_str(), *this))->socket;
}

void RtlMultipliers::connect(ProbeListener& listener) {
    for (const auto& unit : units_) unit->connect(listener);
}

void RtlMultipliers::advance(Picoseconds time) {
    for (const auto& unit : units_) unit->advance(clock_.cycle_at(time));
}

void RtlMultipliers::finish(const OperandStream& more) {
    for (const auto& unit : units_) unit->drain();
    if (more.count != 0) {
        units_.front()->stress(more);
        if (!check_.failed()) check_.outcome.results_checked += more.count;
    } else if (stop_signal() == nullptr && design_.products_to_check != 0) {
        const OperandStream corners = test_operands(*model_, {0, design_.seed});
        units_.front()->stress(corners);
        if (!check_.failed()) check_.outcome.corner_cases = corners.count;
    }
    if (design_.failure) check_.fail(*design_.failure);
    for (const auto& unit : units_) check_.outcome.cycles += unit->cycles_simulated();
}

}  // namespace isovp
