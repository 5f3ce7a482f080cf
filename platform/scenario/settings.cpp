#include "platform/scenario/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "ip/core/error.h"
#include "ip/multiplier/multiplier.h"
#include "platform/host/resources.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/scan.h"
#include "platform/host/text/text.h"
#include "platform/scenario/rtl_multiplier_settings.h"

namespace isovp {

Settings::Settings() { fill_defaults(MultiplierConfig().kind); }

void Settings::fill_defaults(const std::string& multiplier_kind) {
    table_ = setting_table(multiplier_kind);
    for (const Setting& setting : table_) {
        if (setting.fallback) entries_.emplace(setting.key, Entry{*setting.fallback, ""});
    }
}

void Settings::assign(const std::string& key, SettingValue value, std::string origin) {
    if (const std::optional<KindKey> own = split_kind_key(key)) {
        const Entry& entry = entries_of_kinds_[key] = {std::move(value), std::move(origin), ++assignments_};
        if (own->kind == text(multiplier_kind_key)) entries_[own->key] = entry;
        return;
    }
    const bool changes = has(key) && entries_[key].value != value;
    if (key == multiplier_kind_key && changes) {
        drop_section("multiplier");
        fill_defaults(std::get<std::string>(value));
        for (const auto& [kind_key, entry] : entries_of_kinds_) {
            const std::optional<KindKey> own = split_kind_key(kind_key);
            if (own && own->kind == std::get<std::string>(value)) entries_[own->key] = entry;
        }
    } else if (key == "workload.protocol" && changes) {
        for (const char* dropped : {"workload.algorithm", "workload.bounds", "workload.degrees",
                                    "workload.cofactor", "field.prime"})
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

std::string Settings::source_of(const std::string& key) const {
    const std::string& origin = entries_.at(key).origin;
    return origin.substr(0, origin.rfind(':'));
}

bool Settings::is_only_listed(const std::string& key) const {
    constexpr std::ptrdiff_t shortest_listing = 40;  // every release lists more settings than this
    if (!given(key) || is_override(key)) return false;
    const std::string file = source_of(key);
    const auto is_in_file = [&](const Setting& setting) {
        return given(setting.key) && source_of(setting.key) == file;
    };
    return std::count_if(table_.begin(), table_.end(), is_in_file) >= shortest_listing;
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
    for (const char* section : {"unit", "device", "input", "expect"}) {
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

std::pair<std::string, std::string> table_and_name(const std::string& key) {
    if (!starts_with(key, "device.") && !starts_with(key, "unit.")) return split_key(key);
    return {key.substr(0, key.rfind('.')), key.substr(key.rfind('.') + 1)};
}

std::optional<KindKey> split_kind_key(const std::string& key) {
    const auto [section, rest] = split_key(key);
    if (section != "multiplier") return std::nullopt;
    const auto [kind, name] = split_key(rest);
    const std::vector<MultiplierKind>& kinds = multiplier_kinds();
    const auto is_named = [&kind = kind](const MultiplierKind& other) { return other.name == kind; };
    if (kind != rtl_kind_name && std::none_of(kinds.begin(), kinds.end(), is_named)) return std::nullopt;
    return KindKey{kind, "multiplier." + name};
}

std::string key_for_kind(const std::string& kind, const std::string& key) {
    return fmt::format("multiplier.{}.{}", kind, split_key(key).second);
}

std::string normal_key(std::string_view typed) {
    constexpr std::string_view sweep = "sweep.";
    std::string key = lower_case(trimmed(typed));
    const std::size_t start = starts_with(key, sweep) ? sweep.size() : 0;
    for (const std::string_view section :
         {"input.", "expect.", "multiplier.parameters.", "multiplier.defines.", "multiplier.rtl.parameters.",
          "multiplier.rtl.defines."}) {
        const std::size_t name = start + section.size();
        if (key.compare(start, section.size(), section) == 0)
            return key.substr(0, name).append(trimmed(typed).substr(name));
    }
    return key;
}

std::string settings_as_toml(const Settings& settings) {
    std::string text;
    std::string open_section;
    for (const std::string& key : settings.keys()) {
        const auto [section, name] = table_and_name(key);
        if (std::exchange(open_section, section) != section) text += fmt::format("\n[{}]\n", section);
        const std::vector<Setting>& table = settings.table();
        const auto setting =
            std::find_if(table.begin(), table.end(), [&](const Setting& s) { return s.key == key; });
        const bool is_extent = starts_with(section, "device.") && (name == "address" || name == "size");
        const std::string line = (is_identifier(name) ? name : toml_text(name)) + " = " +
                                 (is_extent ? fmt::format("{:#x}", settings.get<std::int64_t>(key))
                                            : toml_text(settings.value(key)));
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

bool has_built_in_description(const Settings& settings) {
    return !resource_content("scenarios", settings.source_of("description")).empty();
}

const std::string& technology_name(const Settings& settings) { return settings.text(technology_key); }

bool is_multiplier_parameter(const std::string& key) {
    return split_key(key).first == "multiplier" && key != multiplier_kind_key;
}

}  // namespace isovp
