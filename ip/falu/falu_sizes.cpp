#include "ip/falu/falu_sizes.h"

#include "ip/falu/adder_timing.h"

namespace isovp {

FaluSizes::FaluSizes(const FaluConfig& config, const Multiplier& multiplier) {
    const MultiplierLoad load(multiplier);
    const auto sum_ports = static_cast<unsigned>(1 + config.subtract_extra + config.correction_extra);
    result_ports = config.multipliers + config.adders * (2 + sum_ports);
    places = longest_addition(config) + config.adders + config.multipliers * load.in_flight;
    longest_latency = std::max({load.longest_latency, longest_addition(config), config.scale_latency});
}

}  // namespace isovp
