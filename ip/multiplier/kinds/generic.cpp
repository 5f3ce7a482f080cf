// A multiplier of which only the timing is known: latency and interval are settings.
//
// For energy it is priced as the three schoolbook products of a Montgomery multiplication, on as many word
// multipliers as it takes to keep up with the interval.
#include <cmath>
#include <optional>

#include "ip/multiplier/building_blocks.h"
#include "ip/multiplier/multiplier.h"
#include "ip/multiplier/residues.h"

namespace isovp {
namespace {

class Generic : public Multiplier {
public:
    Generic(const BigInt& prime, const Parameters& parameters)
        : Generic(Residues::montgomery_form(prime), parameters) {}
    Generic(Residues residues, const Parameters& parameters) : residues_(std::move(residues)) {
        set_timing({parameters.at("latency"), parameters.at("interval")});
    }

    const Representation& representation() const override { return residues_; }

    void multiply_stepwise(Word* result, const Word* a, const Word* b) const override {
        residues_.montgomery_product(result, a, b);
    }

    Structure structure() const override {
        const auto interval = static_cast<double>(timing().interval);
        const auto in_flight = static_cast<double>(divide_up(timing().latency, timing().interval));
        Structure structure;
        structure.word_multipliers = std::ceil(work().word_products / interval);
        structure.word_adders = std::ceil(work().word_additions / interval);
        structure.dsp = structure.word_multipliers * word().structure().dsp;
        // The operands, and a double width for each product in flight.
        structure.flip_flops = (2 + 2 * in_flight) * residues_.bits();
        return structure;
    }

    Activity work() const override {
        const double digits = std::ceil(residues_.bits() / block_bits);
        Activity work;
        work.word_products = 3 * digits * digits;
        work.word_additions = 2 * work.word_products;
        return work;
    }

    double stage_bits() const override { return word().stage_bits(); }

protected:
    const Residues& residues() const { return residues_; }

private:
    static IntegerMultiplier word() { return IntegerMultiplier::pipelined(32, 32); }

    Residues residues_;
};

/// The same with any Montgomery factor 2^r_bits, or with none.
class AnyFactor final : public Generic {
public:
    AnyFactor(const BigInt& prime, const Parameters& parameters)
        : Generic(Residues(prime, parameters.at("r_bits")), parameters) {
        // Each of two products divides by the host's own factor.
        const unsigned host_bits = residues().words() * word_bits;
        if (parameters.at("r_bits") == host_bits) return;
        correction_ = to_element((BigInt(1) << 2 * host_bits) *
                                 inverse_modulo(BigInt(1) << parameters.at("r_bits"), prime) % prime);
    }

    void multiply_stepwise(Word* result, const Word* a, const Word* b) const override {
        residues().montgomery_product(result, a, b);
        if (correction_) residues().montgomery_product(result, result, correction_->data());
    }

    bool leaves_starts_to_target() const override { return true; }

private:
    std::optional<Element> correction_;
};

}  // namespace

MultiplierKind rtl_kind() { return {rtl_kind_name, {}, construct<AnyFactor>}; }

MultiplierKind generic_kind() {
    return {"generic",
            {{"latency", 1, 10000, 16, "Cycles from the operands to the result"},
             {"interval", 1, 10000, 1, "Cycles between two starts"}},
            construct<Generic>};
}

}  // namespace isovp
