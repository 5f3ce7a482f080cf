// A technology: the energy of each kind of event, and the leakage of each kind of block.
#pragma once

#include <array>
#include <string_view>

namespace isovp {

struct Technology {
    double word_product_pj = 0;
    double word_addition_pj = 0;
    double clocked_bit_pj = 0;
    double memory_word_pj = 0;  ///< 64 bits, to or from an array of 8 KiB
    double instruction_pj = 0;

    double word_multiplier_uw = 0;
    double word_adder_uw = 0;
    double flip_flop_uw = 0;
    double core_uw = 0;
    double device_uw = 0;  ///< whatever the design

    double stage_ns = 0;      ///< what every pipeline stage takes
    double carry_bit_ns = 0;  ///< more for each bit of carry chain in it

    double nominal_v = 0;  ///< the supply that the rest holds for; 0 if the file does not tell
    double threshold_v = 0;

    /// Needs a nominal supply, and `volts` above the threshold.
    Technology at_voltage(double volts) const;

    /// Rounded down to a tenth, and within the range of the setting.
    double max_frequency_mhz(double stage_bits) const;
};

/// A figure of a technology, as its file names it.
struct Coefficient {
    std::string_view table;
    std::string_view unit;
    double Technology::*value;
    bool required = true;
};

inline constexpr std::array<Coefficient, 14> technology_coefficients = {{
    {"energy.word_product", "pj", &Technology::word_product_pj},
    {"energy.word_addition", "pj", &Technology::word_addition_pj},
    {"energy.clocked_bit", "pj", &Technology::clocked_bit_pj},
    {"energy.memory_word", "pj", &Technology::memory_word_pj},
    {"energy.instruction", "pj", &Technology::instruction_pj},
    {"leakage.word_multiplier", "uw", &Technology::word_multiplier_uw},
    {"leakage.word_adder", "uw", &Technology::word_adder_uw},
    {"leakage.flip_flop", "uw", &Technology::flip_flop_uw},
    {"leakage.core", "uw", &Technology::core_uw},
    {"leakage.device", "uw", &Technology::device_uw},
    {"delay.stage", "ns", &Technology::stage_ns},
    {"delay.carry_bit", "ns", &Technology::carry_bit_ns},
    {"supply.nominal", "v", &Technology::nominal_v, false},
    {"supply.threshold", "v", &Technology::threshold_v, false},
}};

}  // namespace isovp
