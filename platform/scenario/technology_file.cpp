#include "platform/scenario/technology_file.h"

#include <algorithm>

#include "ip/core/error.h"
#include "platform/host/files.h"
#include "platform/host/resources.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/scenario/value_check.h"

namespace isovp {
namespace {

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

/// An FPGA's file has no use for areas or for the delays of trees. So a file counts as incomplete
/// only if it lacks an energy.
std::string note_on(const std::string& name, const Texts& lacking) {
    Texts parts;
    for (const auto& [section, meaning] :
         {std::pair("energy.", "the energy of data in registers, multiplexers and gates"),
          {"leakage.", "the leakage of multiplexers, gates and memories"},
          {"area.", "areas"},
          {"delay.", "the delays of trees, so its delay is linear in the width"}}) {
        if (std::any_of(lacking.begin(), lacking.end(),
                        [prefix = section](const std::string& table) { return starts_with(table, prefix); }))
            parts.emplace_back(meaning);
        if (parts.empty()) return "";
    }
    return fmt::format("The technology file {} lacks {}. 'isovp characterise' writes a complete one.", name,
                       joined(parts, "; "));
}

}  // namespace

std::string technology_text(const std::string& name) {
    const std::string_view builtin = resource_content("technologies", name);
    return builtin.empty() ? read_text_file(name, max_toml_bytes) : std::string(builtin);
}

TechnologyFile load_technology(const std::string& name) {
    using Type = Setting::Type;
    Reader reader(technology_text(name), printable(name));
    reader.take({"description", Type::text}, false);
    reader.take({"method", Type::text}, false);
    TechnologyFile file;
    Technology& technology = file.technology;
    if (const auto library = reader.take({"library", Type::text}, false))
        technology.library = std::get<std::string>(*library);
    if (const auto core = reader.take({"microcontroller_core", Type::text}, false))
        technology.microcontroller_core = std::get<std::string>(*core);
    Texts lacking;
    for (const Coefficient& coefficient : technology_coefficients) {
        const auto key = [&](std::string_view last) { return fmt::format("{}.{}", coefficient.table, last); };
        if (const auto value = reader.take({key(coefficient.unit), Type::number, {}, "", 0, largest_value},
                                           coefficient.required)) {
            technology.*coefficient.value = std::get<double>(*value);
        } else {
            lacking.emplace_back(coefficient.table);
        }
        reader.take({key("basis"),
                     Type::choice,
                     {},
                     "",
                     0,
                     0,
                     {"measured", "published", "scaled", "fitted", "estimate"}},
                    false);
        reader.take({key("source"), Type::text}, false);
    }
    reader.finish();
    if (technology.threshold_v != 0 && technology.threshold_v >= technology.nominal_v)
        throw InputError("{}: supply.threshold.v must be below supply.nominal.v; lower it", printable(name));
    if (technology.default_v != 0 &&
        (technology.nominal_v == 0 || technology.default_v <= technology.threshold_v)) {
        throw InputError(
            "{}: supply.default.v needs supply.nominal.v, and must be above supply.threshold.v; correct it",
            printable(name));
    }
    file.note = note_on(printable(name), lacking);
    return file;
}

}  // namespace isovp
