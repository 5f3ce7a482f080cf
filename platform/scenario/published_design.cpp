#include "platform/scenario/published_design.h"

#include <algorithm>

#include "platform/compiler/prime.h"
#include "platform/host/resources.h"
#include "platform/host/text/scan.h"
#include "platform/scenario/firmware_choice.h"
#include "platform/scenario/loader.h"

namespace isovp {
namespace {

/// The values that shape the coprocessor's circuit, apart from its prime and the sizes that fit the firmware.
std::map<std::string, SettingValue> circuit_settings(const Settings& settings) {
    const Texts key_starts = {"multiplier.",
                              "falu.",
                              "keccak.",
                              "ram.count",
                              "ram.ports",
                              "ram.latency",
                              "coprocessor.overlap",
                              "coprocessor.interlocks",
                              "power.voltage",
                              technology_key};
    std::map<std::string, SettingValue> values;
    for (const std::string& key : settings.keys()) {
        if (starts_with_any(key, key_starts)) values[key] = settings.value(key);
    }
    return values;
}

BigInt prime_of_scenario(const Settings& settings) {
    const std::string key = "field.prime";
    return settings.has(key) ? routines::evaluate_integer({settings.where(key), settings.text(key)})
                             : protocol_prime(settings);
}

}  // namespace

double published_clock_mhz(const Settings& settings, const BigInt& prime) {
    const std::map<std::string, SettingValue> circuit = circuit_settings(settings);
    double highest = 0;
    for (const std::string& name : resource_names("scenarios")) {
        const Settings paper = load_settings(name, {});
        const double* mhz = std::get_if<double>(&paper.value(coprocessor_clock_key));
        if (mhz != nullptr && paper.given(coprocessor_clock_key) && circuit_settings(paper) == circuit &&
            prime_of_scenario(paper) == prime)
            highest = std::max(highest, *mhz);
    }
    return highest;
}

}  // namespace isovp
