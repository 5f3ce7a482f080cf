#include "platform/scenario/technology.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "ip/core/error.h"
#include "ip/core/spelling.h"
#include "platform/host/files.h"
#include "platform/host/resources.h"
#include "platform/scenario/value_check.h"

namespace isovp {
namespace {

struct Coefficient {
    std::string_view table;
    std::string_view unit;
    double Technology::*value;
    bool required = true;
};

constexpr std::array<Coefficient, 14> coefficients = {{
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

constexpr double largest_value = 1e9;

/// Takes keys out of a file one by one, so that what is left over is unknown.
class Reader {
public:
    Reader(std::string_view text, std::string name)
        : name_(std::move(name)), assignments_(parse_toml(text, name_)) {}

    std::optional<SettingValue> take(const Setting& setting, bool required) {
        known_.push_back(setting.key);
        const auto found = std::find_if(assignments_.begin(), assignments_.end(),
                                        [&](const Assignment& a) { return a.key == setting.key; });
        if (found == assignments_.end()) {
            if (required) missing_.push_back(setting.key);
            return std::nullopt;
        }
        SettingValue value = checked_value(setting, *found, "");
        assignments_.erase(found);
        return value;
    }

    void finish() const {
        if (!assignments_.empty()) {
            const Assignment& unknown = assignments_.front();
            throw InputError("{}: unknown key {}; {}", unknown.origin, in_quotes(unknown.key),
                             suggestion(unknown.key, known_));
        }
        if (!missing_.empty()) throw InputError("{}: '{}' is missing; add it", name_, missing_.front());
    }

private:
    std::string name_;
    std::vector<Assignment> assignments_;
    Texts known_;
    Texts missing_;
};

}  // namespace

Technology Technology::at_voltage(double volts) const {
    constexpr double alpha = 1.3;  // of the alpha-power law; an estimate for short channels
    const auto delay = [&](double supply) { return supply / std::pow(supply - threshold_v, alpha); };
    const double ratio = volts / nominal_v;
    Technology scaled = *this;
    for (const Coefficient& coefficient : coefficients) {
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

Technology load_technology(const std::string& name) {
    using Type = Setting::Type;
    const std::string_view builtin = resource_content("technologies", name);
    Reader reader(builtin.empty() ? read_text_file(name, max_toml_bytes) : std::string(builtin),
                  printable(name));
    reader.take({"description", Type::text}, false);
    Technology technology;
    for (const Coefficient& coefficient : coefficients) {
        const auto key = [&](std::string_view last) { return fmt::format("{}.{}", coefficient.table, last); };
        if (const auto value = reader.take({key(coefficient.unit), Type::number, {}, "", 0, largest_value},
                                           coefficient.required)) {
            technology.*coefficient.value = std::get<double>(*value);
        }
        reader.take({key("basis"), Type::choice, {}, "", 0, 0, {"published", "scaled", "fitted", "estimate"}},
                    false);
        reader.take({key("source"), Type::text}, false);
    }
    reader.finish();
    if (technology.threshold_v != 0 && technology.threshold_v >= technology.nominal_v)
        throw InputError("{}: supply.threshold.v must be below supply.nominal.v; lower it", name);
    return technology;
}

}  // namespace isovp
