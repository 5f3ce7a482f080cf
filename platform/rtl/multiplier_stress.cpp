#include "platform/rtl/multiplier_stress.h"

#include <algorithm>

namespace isovp {
namespace {

constexpr unsigned fewest_in_burst = 4;

/// It outlasts a counter of eight bits, such as may switch an idle module's clock off.
constexpr Cycles long_rest = 600;

}  // namespace

MultiplierStress::MultiplierStress(const MultiplierRtl& design, const Multiplier& model,
                                   MultiplierDriver& driver)
    : design_(design), model_(model), driver_(driver), random_(design.seed) {}

std::vector<MultiplierStress::Traffic> MultiplierStress::kinds_of_traffic() const {
    const Cycles latency = design_.latency;
    std::vector<Traffic> kinds = {
        {"with products back to back", 0, 0, 0},
        {"with short gaps between the products", 4, 3, 0},
        {"with long gaps between the products", 64, latency + 3, 0},
        {"after a long rest", long_rest, 0, 0},
    };
    if (!driver_.can_stall_results()) return kinds;
    kinds.push_back({"with results that are stalled for a moment", 0, 0, 2});
    kinds.push_back({"with results that are stalled for long", 0, 0, 3 * latency + 4});
    kinds.push_back({"with gaps between the products, and stalled results", 0, latency, latency});
    return kinds;
}

// A register of one bit that lacks a reset is wrong after all zeros or after all ones.
void MultiplierStress::test_handshake() {
    gmp_randclass residues(gmp_randinit_mt);
    residues.seed(design_.seed);
    const auto residue = [&] { return to_element(residues.get_z_range(design_.prime)); };
    OperandStream operands{never, [&](Cycles /*now*/) { return std::pair{residue(), residue()}; }};
    const std::vector<Traffic> kinds = kinds_of_traffic();

    using Fill = PowerUp::Fill;
    for (const auto& [fill, description] :
         {std::pair(Fill::zeros, "after a reset from registers that were all 0"),
          {Fill::ones, "after a reset from registers that were all 1"},
          {Fill::random, "after a reset from random registers"},
          {Fill::random, "after a reset from random registers"}}) {
        circumstances_ = description;
        driver_.restart({fill, random_()});
        offer(operands.next(0), 0);
        driver_.drain();
        burst(kinds.front(), operands);
    }
    for (const Traffic& traffic : kinds) burst(traffic, operands);
}

void MultiplierStress::test_operands(const OperandStream& operands) {
    const std::vector<Traffic> kinds = kinds_of_traffic();
    for (OperandStream left = operands; left.count != 0;) burst(kinds[up_to(kinds.size() - 1)], left);
}

// It lasts until a pipeline has filled twice.
void MultiplierStress::burst(const Traffic& traffic, OperandStream& operands) {
    circumstances_ = traffic.description;
    driver_.clock_until(driver_.now() + traffic.longest_rest - up_to(traffic.longest_rest / 2));
    if (traffic.longest_stall != 0) {
        // Stretches of both levels take turns. The first is a stall, and as long as any.
        driver_.stall_results(
            [this, longest = traffic.longest_stall, left = traffic.longest_stall, low = true]() mutable {
                if (left == 0) {
                    low = !low;
                    left = 1 + up_to(longest - 1);
                }
                --left;
                return low;
            });
    }
    const Cycles end = driver_.now() + 2 * design_.latency;
    for (unsigned i = 0; operands.count != 0 && (i < fewest_in_burst || driver_.now() < end);
         ++i, --operands.count)
        offer(operands.next(driver_.now()), up_to(traffic.longest_gap));
    driver_.drain();
    driver_.stall_results({});
}

// A valid-ready module tells by itself when it can take more, whatever interval was measured.
void MultiplierStress::offer(const std::pair<Element, Element>& operands, Cycles gap) {
    RtlProduct product{operands.first, operands.second};
    model_.multiply(product.result.data(), product.a.data(), product.b.data());
    const Cycles earliest = std::max(free_at_, driver_.now()) + gap;
    driver_.clock_until(earliest - 1);

    if (design_.handshake == Handshake::valid_ready) {
        product.done = never;
        driver_.run_overlapped(product, earliest);
    } else if (design_.overlaps) {
        product.done = design_.latency;
        free_at_ = driver_.run_overlapped(product, earliest) + design_.interval;
    } else {
        const Element expected = product.result;
        driver_.run_alone(product, earliest);
        if (product.result != expected)
            throw RtlMistake(RtlFailure::Kind::differs, wrong_product(design_, product.result, expected),
                             &product);
        free_at_ = product.done + design_.recovery;
    }
}

}  // namespace isovp
