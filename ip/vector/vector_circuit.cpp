#include "ip/vector/vector_circuit.h"

#include "ip/core/circuits.h"
#include "ip/multiplier/building_blocks.h"

namespace isovp {
namespace {

constexpr double lane_bits = VectorConfig::lane_bits;
constexpr double read_ports = 3;

/// The product's pipeline, the choice of its half, and the adder behind it.
Structure multiply_adder(const VectorConfig& config) {
    constexpr unsigned bits = VectorConfig::factor_bits;
    return IntegerMultiplier{bits, bits, config.multiply_cycles}.structure() + multiplexers(bits) +
           adders(lane_bits);
}

/// An adder with an inverter for differences, AND and XOR, a shifter of six levels, and the choice among the
/// four results.
Structure lane_alu() {
    constexpr double gates_per_bit = 5;
    constexpr double shifter_levels = 6;
    return adders(lane_bits) + gates(gates_per_bit * lane_bits) + multiplexers(shifter_levels * lane_bits) +
           multiplexers(lane_bits, 4);
}

/// A word passes one multiplexer of each level of its port's tree.
Activity register_read() {
    return pass_through(multiplexers(lane_bits * std::log2(VectorConfig::registers)));
}

Activity clocked_pass(const Structure& circuit) {
    Activity activity = pass_through(circuit);
    activity.clocked_bits = circuit.flip_flops;
    return activity;
}

}  // namespace

Usage vector_usage(const VectorConfig& config, const VectorCounters& counters) {
    // Any word of the path to memory can go to any lane, and come from any.
    const double port_words = config.memory_bits / lane_bits;
    const Structure crossbar = multiplexers(config.lanes * lane_bits, port_words) +
                               multiplexers(config.memory_bits, config.lanes) + registers(config.memory_bits);
    // Its register takes a result of the multiplier or of the ALU, or a word from memory.
    const Structure write_port = multiplexers(lane_bits, 3);
    const Structure lane = register_file(VectorConfig::registers, lane_bits, read_ports) + write_port +
                           multiply_adder(config) + lane_alu();

    const Activity write = clocked_pass(write_port + registers(lane_bits));
    const Activity product = register_read().times(3) + clocked_pass(multiply_adder(config)) + write;
    const Activity other = register_read().times(2) + pass_through(lane_alu()) + write;
    const Activity transfer = clocked_pass(crossbar.times(1 / port_words));
    // A store reads its register instead of writing it, which is taken to cost the same.
    return {{ModuleType::vector},
            lane.times(config.lanes) + crossbar,
            product.times(static_cast<double>(counters.multiply_adds.lanes)) +
                other.times(static_cast<double>(counters.alu.lanes)) +
                transfer.times(static_cast<double>(counters.memory_words)) +
                write.times(static_cast<double>(counters.register_words))};
}

}  // namespace isovp
