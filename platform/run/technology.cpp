#include "platform/run/technology.h"

#include <algorithm>
#include <cmath>

namespace isovp {

Technology Technology::at_voltage(double volts) const {
    constexpr double alpha = 1.3;  // of the alpha-power law; an estimate for short channels
    const auto delay = [&](double supply) { return supply / std::pow(supply - threshold_v, alpha); };
    const double ratio = volts / nominal_v;
    Technology scaled = *this;
    for (const Coefficient& coefficient : technology_coefficients) {
        if (coefficient.unit == "pj") scaled.*coefficient.value *= ratio * ratio;
        if (coefficient.unit == "uw") scaled.*coefficient.value *= ratio;
        if (coefficient.unit == "ns") scaled.*coefficient.value *= delay(volts) / delay(nominal_v);
    }
    return scaled;
}

double Technology::max_frequency_mhz(double stage_bits) const {
    const double period_ns = std::clamp(stage_ns + carry_bit_ns * stage_bits, 0.1, 1e4);
    return std::floor(1e4 / period_ns) / 10;
}

}  // namespace isovp
