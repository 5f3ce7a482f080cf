#include "platform/scenario/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "ip/core/error.h"
#include "ip/core/printable.h"
#include "ip/core/text.h"
#include "ip/multiplier/multiplier.h"
#include "platform/scenario/rtl_settings.h"

namespace isovp {

Settings::Settings() { fill_defaults(MultiplierConfig().kind); }

void Settings::fill_defaults(const std::string& multiplier_kind) {
    table_ = setting_table(multiplier_kind);
    for (const Setting& setting : table_) {
        if (setting.fallback) entries_.emplace(setting.key, Entry{*setting.fallback, ""});
    }
}

void Settings::assign(const std::string& key, SettingValue value, std::string origin) {
    const bool changes = has(key) && entries_[key].value != value;
    if (key == "multiplier.kind" && changes) {
        drop_section("multiplier");
        fill_defaults(std::get<std::string>(value));
    } else if (key == "workload.protocol" && changes) {
        for (const char* dropped : {"workload.algorithm", "workload.bounds", "field.prime"})
            entries_.erase(dropped);
    } else if (key == "workload.algorithm") {
        entries_["workload.bounds"] = {std::string("tuned"), origin};
    }
    entries_[key] = {std::move(value), std::move(origin), ++assignments_};
}

void Settings::rename(const std::string& key, const std::string& new_key) {
    Entry entry = std::move(entries_.extract(key).mapped());
    entries_[new_key] = std::move(entry);
}

void Settings::drop_section(const std::string& section) {
    for (const std::string& name : names_in(section)) entries_.erase(fmt::format("{}.{}", section, name));
}

std::string Settings::where(const std::string& key) const {
    return given(key) ? entries_.at(key).origin + ": " + printable(key) : key;
}

Texts Settings::keys() const {
    Texts keys;
    for (const Setting& setting : table_) {
        if (has(setting.key)) keys.push_back(setting.key);
        if (setting.key != "multiplier.top") continue;
        for (const auto& entry : entries_) {
            if (is_rtl_table_entry(entry.first)) keys.push_back(entry.first);
        }
    }
    for (const char* section : {"input", "expect"}) {
        for (const std::string& name : names_in(section)) keys.push_back(fmt::format("{}.{}", section, name));
    }
    return keys;
}

Texts Settings::names_in(const std::string& section) const {
    Texts names;
    for (const auto& entry : entries_) {
        auto [first, rest] = split_key(entry.first);
        if (first == section) names.push_back(std::move(rest));
    }
    return names;
}

std::pair<std::string, std::string> split_key(const std::string& key) {
    const std::size_t dot = key.find('.');
    if (dot == std::string::npos) return {"", key};
    return {key.substr(0, dot), key.substr(dot + 1)};
}

std::string normal_key(std::string_view typed) {
    std::string key = lower_case(trimmed(typed));
    for (const std::string_view section :
         {"input.", "expect.", "sweep.input.", "sweep.expect.", "multiplier.parameters.",
          "multiplier.defines.", "sweep.multiplier.parameters.", "sweep.multiplier.defines."}) {
        if (starts_with(key, section))
            return std::string(section).append(trimmed(typed).substr(section.size()));
    }
    return key;
}

std::string settings_as_toml(const Settings& settings) {
    std::string text;
    std::string open_section;
    for (const std::string& key : settings.keys()) {
        const auto [section, name] = split_key(key);
        if (std::exchange(open_section, section) != section) text += fmt::format("\n[{}]\n", section);
        const std::vector<Setting>& table = settings.table();
        const auto setting =
            std::find_if(table.begin(), table.end(), [&](const Setting& s) { return s.key == key; });
        const bool bare = std::all_of(name.begin(), name.end(),
                                      [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
        const std::string line = (bare ? name : toml_text(name)) + " = " + toml_text(settings.value(key));
        text += setting == table.end() ? line + "\n" : fmt::format("{:<28} # {}\n", line, setting->help);
    }
    return text;
}

void require_utf8(const Settings& settings) {
    for (const std::string& key : settings.keys()) {
        if (const std::string value = toml_text(settings.value(key)); !is_utf8(value))
            throw InputError("{} is not UTF-8, so TOML cannot hold it: {}; rename the file or its folder",
                             key, printable(value));
    }
}

std::string description_of(const Settings& settings) { return settings.text("description"); }

const std::string& technology_name(const Settings& settings) { return settings.text("power.technology"); }

bool is_multiplier_parameter(const std::string& key) {
    return split_key(key).first == "multiplier" && key != multiplier_kind_key;
}

}  // namespace isovp
