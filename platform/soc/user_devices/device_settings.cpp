#include "platform/soc/user_devices/device_settings.h"

#include <type_traits>

#include "ip/core/error.h"
#include "platform/host/text/names.h"
#include "platform/host/text/text.h"

namespace isovp {

template <class T>
T DeviceSettings::get(const std::string& key, T fallback, const std::string& expected) {
    const auto found = config_.settings.find(*asked_.insert(lower_case(key)).first);
    if (found == config_.settings.end()) return fallback;
    if (const T* value = std::get_if<T>(&found->second)) return *value;
    if constexpr (std::is_same_v<T, double>) {
        if (const auto* whole = std::get_if<std::int64_t>(&found->second)) return static_cast<double>(*whole);
    }
    throw InputError("{} must be {}", config_.origins.at(found->first), expected);
}

bool DeviceSettings::flag(const std::string& key, bool fallback) {
    return get(key, fallback, "true or false");
}

std::int64_t DeviceSettings::integer(const std::string& key, std::int64_t fallback, std::int64_t minimum,
                                     std::int64_t maximum) {
    const std::int64_t value = get(key, fallback, "an integer");
    if (config_.settings.count(lower_case(key)) == 0 || (value >= minimum && value <= maximum)) return value;
    throw InputError("{} must be an integer from {} to {}, but is {}", config_.origins.at(lower_case(key)),
                     minimum, maximum, value);
}

double DeviceSettings::number(const std::string& key, double fallback) {
    return get(key, fallback, "a number");
}

std::string DeviceSettings::text(const std::string& key, const std::string& fallback) {
    return get(key, fallback, "text in quotes");
}

void DeviceSettings::check_all_used() const {
    std::vector<std::string> known = {"library", "address", "size", "interrupt"};
    known.insert(known.end(), asked_.begin(), asked_.end());
    for (const auto& [key, value] : config_.settings) {
        if (asked_.count(key) == 0)
            throw InputError("{} is no setting of this device; {}", config_.origins.at(key),
                             suggestion(key, known));
    }
}

}  // namespace isovp
