#include "platform/synthesis/leakage.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "platform/synthesis/netlist_graph.h"

namespace isovp {
namespace {

/// Probabilities pass the flip-flops as often as in OpenSTA, unless they settle before.
constexpr unsigned most_probability_passes = 50;
constexpr double settled_probability = 1e-3;

/// The probability of each combination of the levels of an instance's first `count` pins.
class PinStates {
public:
    PinStates(const Netlist& netlist, const Netlist::Instance& instance, std::size_t count,
              const std::vector<double>& high)
        : size_(1U << count) {
        shares_[0] = 1;
        for (std::size_t pin = 0; pin < count; ++pin) {
            const double probability = high[netlist.pins[instance.first_pin + pin]];
            for (unsigned state = 0; state < 1U << pin; ++state) {
                shares_[state | 1U << pin] = shares_[state] * probability;
                shares_[state] *= 1 - probability;
            }
        }
    }

    template <typename ValueOfState>
    double mean(const ValueOfState& value) const {
        double sum = 0;
        for (unsigned state = 0; state < size_; ++state) sum += shares_[state] * value(state);
        return sum;
    }

private:
    unsigned size_;
    std::array<double, 4U << most_variables> shares_;  // a cell has up to two outputs
};

/// Gives the outputs of the flip-flops the probabilities of their data. Returns the largest change.
double clock_probabilities(const Netlist& netlist, std::vector<double>& high) {
    const std::vector<double> before = high;
    double largest_change = 0;
    for (const Netlist::Instance& instance : netlist.instances) {
        if (!instance.cell->is_flip_flop()) continue;
        const double data = before[netlist.input_of(instance, Cell::data_pin)];
        for (unsigned i = 0; i < instance.cell->outputs.size(); ++i) {
            const Net net = netlist.output_of(instance, i);
            high[net] = holds_in(instance.cell->outputs[i].function, 0) ? 1 - data : data;
            largest_change = std::max(largest_change, std::abs(high[net] - before[net]));
        }
    }
    return largest_change;
}

/// For each net, the probability that it is high. It starts at 0 for every output of a flip-flop.
std::vector<double> high_probabilities(const Netlist& netlist, const NetlistGraph& graph) {
    std::vector<double> high(netlist.net_count);
    for (const auto& [name, nets] : netlist.inputs) {
        for (const Net net : nets) high[net] = 0.5;
    }
    high[Netlist::low] = 0;
    high[Netlist::high] = 1;
    for (unsigned pass = 0;; ++pass) {
        for (const std::uint32_t number : graph.order) {
            const Netlist::Instance& instance = netlist.instances[number];
            const Cell& cell = *instance.cell;
            if (cell.is_flip_flop()) continue;
            const PinStates inputs(netlist, instance, cell.inputs.size(), high);
            for (unsigned i = 0; i < cell.outputs.size(); ++i) {
                high[netlist.output_of(instance, i)] = inputs.mean(
                    [&](unsigned state) { return holds_in(cell.outputs[i].function, state) ? 1 : 0; });
            }
        }
        if (pass == most_probability_passes || clock_probabilities(netlist, high) < settled_probability)
            break;
    }
    return high;
}

}  // namespace

double leakage_uw(const Netlist& netlist, const std::string& origin) {
    const std::vector<double> high = high_probabilities(netlist, NetlistGraph(netlist, origin));
    double sum = 0;
    for (const Netlist::Instance& instance : netlist.instances) {
        const Cell& cell = *instance.cell;
        sum += PinStates(netlist, instance, cell.inputs.size() + cell.outputs.size(), high)
                   .mean([&](unsigned state) { return cell.leakages[state]; });
    }
    return sum;
}

}  // namespace isovp
