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

bool is_published_clock(double mhz, const Settings& settings, const BigInt& prime) {
    const std::map<std::string, SettingValue> circuit = circuit_settings(settings);
    // To load them all takes as long as a short run, and the one that set the clock nearly always decides.
    std::vector<std::string> names = resource_names("scenarios");
    const std::string origin = settings.where(coprocessor_clock_key);
    std::stable_partition(names.begin(), names.end(),
                          [&](const std::string& name) { return origin.find(name) != std::string::npos; });
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
        const Settings paper = load_settings(name, {});
        const double* published = std::get_if<double>(&paper.value(coprocessor_clock_key));
        return published != nullptr && *published >= mhz && paper.given(coprocessor_clock_key) &&
               circuit_settings(paper) == circuit && prime_of_scenario(paper) == prime;
    });
}

}  // namespace isovp
