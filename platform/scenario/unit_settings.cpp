#include "platform/scenario/unit_settings.h"

#include "ip/core/error.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/scenario/bus_settings.h"
#include "platform/scenario/physical_settings.h"

namespace isovp {
namespace {

constexpr std::size_t most_units = 32;

std::string unit_key(const std::string& unit, std::string_view key) {
    return fmt::format("{}.{}.{}", unit_section, unit, key);
}

std::vector<Setting> settings_of_unit(const std::string& unit) {
    using Type = Setting::Type;
    constexpr double longest = 10'000;
    std::vector<Setting> table = {{unit_key(unit, "computes"), Type::text},
                                  {unit_key(unit, "latency"), Type::integer, {}, "", 1, longest},
                                  {unit_key(unit, "interval"), Type::integer, {}, "", 1, longest},
                                  {unit_key(unit, "count"), Type::integer, {}, "", 0, 256},
                                  {unit_key(unit, "multipliers"), Type::number, {}, "", 0, 1024},
                                  {unit_key(unit, "adders"), Type::number, {}, "", 0, 1024}};
    for (Setting& setting : stated_figure_settings(unit_key(unit, ""))) table.push_back(std::move(setting));
    return table;
}

/// Reports list it beside modules, and beside units such as multiplier0.
bool is_taken_by_a_part(const std::string& name) {
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    return is_module_name(name) || match_name(name, {"vector", "ram_read", "ram_write"}) ||
           match_name(stem, {"multiplier", "adder"});
}

/// Of one of the unit's keys.
std::string origin_of_unit(const Settings& settings, const std::string& unit) {
    for (const Setting& setting : settings_of_unit(unit)) {
        if (settings.has(setting.key)) return settings.entry(setting.key).origin;
    }
    return {};
}

Texts names_of_tables(const Settings& settings, const std::string& section) {
    Texts names;
    for (const std::string& entry : settings.names_in(section)) {
        if (names.empty() || names.back() != split_key(entry).first) names.push_back(split_key(entry).first);
    }
    return names;
}

OwnUnitConfig own_unit_config(const Settings& settings, const std::string& name, unsigned count) {
    const auto key = [&](std::string_view last) { return unit_key(name, last); };
    for (const char* needed : {"computes", "latency"}) {
        if (!settings.has(key(needed)))
            throw InputError("{}: the unit {} is incomplete; set {}", origin_of_unit(settings, name), name,
                             key(needed));
    }
    const auto parts = [&](std::string_view last) {
        return settings.has(key(last)) ? settings.get<double>(key(last)) : 0;
    };
    const Cycles latency = settings.count(key("latency"));
    return {name,
            std::string(trimmed(settings.text(key("computes")))),
            {latency, settings.has(key("interval")) ? settings.count(key("interval")) : latency, count},
            parts("multipliers"),
            parts("adders"),
            stated_figures(settings, key("")),
            settings.where(key("computes"))};
}

}  // namespace

Setting unit_setting(const Assignment& assignment) {
    const auto [name, key] = split_key(split_key(assignment.key).second);
    if (!is_table_name(name)) {
        throw InputError(
            "{}: {} is no setting of a unit; write a table [unit.NAME] with computes, latency and a cost, "
            "whose name starts with a letter and has up to {} letters, digits and _",
            assignment.origin, in_quotes(assignment.key), longest_table_name);
    }
    if (is_taken_by_a_part(name))
        throw InputError("{}: the SoC has a {} already; give the unit another name", assignment.origin, name);
    Texts keys;
    for (Setting& setting : settings_of_unit(name)) {
        if (setting.key == assignment.key) return std::move(setting);
        keys.push_back(table_and_name(setting.key).second);
    }
    throw InputError("{}: unknown setting {} of the unit {}; {}", assignment.origin, in_quotes(key), name,
                     suggestion(key, keys));
}

std::vector<OwnUnitConfig> own_unit_configs(const Settings& settings, routines::Partition partition) {
    std::vector<OwnUnitConfig> units;
    for (const std::string& name : names_of_tables(settings, unit_section)) {
        const std::string count_key = unit_key(name, "count");
        const unsigned count = settings.has(count_key) ? settings.count(count_key) : 1;
        // Even with no copies, so that a misspelt name does not pass for the design without a unit.
        OwnUnitConfig unit = own_unit_config(settings, name, count);
        if (count == 0) continue;
        const std::string origin = origin_of_unit(settings, name);
        if (partition < routines::Partition::curve) {
            throw InputError(
                "{}: the unit {} is never used in the partition {}, which has no formulas in a ROM; set "
                "workload.partition to curve or controller, or {} to 0",
                origin, name, routines::name_of(partition), count_key);
        }
        if (match_name(name, names_of_tables(settings, device_section)))
            throw InputError("{}: a device is called {} too; give the unit another name", origin, name);
        if (units.size() == most_units)
            throw InputError("{}: a design can have at most {} kinds of unit; remove some", origin,
                             most_units);
        units.push_back(std::move(unit));
    }
    return units;
}

void require_unit_costs(const Job& job, const Settings& settings) {
    const Texts figures = job.technology.has_areas() ? Texts{"mm2", "energy_pj"}
                                                     : Texts{"luts", "flip_flops", "dsp", "energy_pj"};
    for (const OwnUnitConfig& unit : job.soc.coprocessor.machine.own_units) {
        Texts missing;
        for (const std::string& figure : figures) {
            if (!settings.has(unit_key(unit.name, figure))) missing.push_back(figure);
        }
        if (unit.multipliers != 0 || unit.adders != 0 || missing.empty()) continue;
        throw InputError(
            "{}: the cost of the unit {} in {} is not given; in [unit.{}], set multipliers or adders, or "
            "else {}",
            origin_of_unit(settings, unit.name), unit.name, job.labels.technology, unit.name,
            joined(missing));
    }
}

void refuse_own_units(const Job& job, const Settings& settings) {
    const std::vector<OwnUnitConfig>& units = job.soc.coprocessor.machine.own_units;
    if (units.empty()) return;
    const std::string& name = units.front().name;
    throw InputError("{}: the unit {} has no RTL, so the coprocessor's RTL cannot hold it; set {} to 0",
                     origin_of_unit(settings, name), name, unit_key(name, "count"));
}

}  // namespace isovp
