#include "ip/falu/falu_sizes.h"

#include "ip/falu/adder_timing.h"

namespace isovp {

FaluSizes::FaluSizes(const FaluConfig& config, const Multiplier& multiplier) {
    const MultiplierLoad load(multiplier);
    const unsigned reduction = reduction_passes(multiplier.representation());
    const auto adder_ports = static_cast<unsigned>(1 + config.subtract_extra + config.correction_extra);
    result_ports = (reduction != 0 ? 1 : config.multipliers) + config.adders * adder_ports;
    places = longest_addition(config) + config.adders - 1 + config.multipliers * load.in_flight;
    longest_latency =
        std::max({load.longest_latency + reduction * config.add_latency, longest_addition(config),
                  adder_timing(config, FieldOperation::scale).latency});
}

}  // namespace isovp
