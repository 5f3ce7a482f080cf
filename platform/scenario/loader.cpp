#include "platform/scenario/loader.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

#include "ip/core/error.h"
#include "platform/firmware/image.h"
#include "platform/host/files.h"
#include "platform/host/resources.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/scenario/bus_settings.h"
#include "platform/scenario/rtl_multiplier_settings.h"
#include "platform/scenario/unit_settings.h"
#include "platform/scenario/value_check.h"

namespace isovp {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_extends = 32;

bool is_elf(const std::string& path) {
    if (lower_case(fs::path(path).extension().string()) == ".elf") return true;
    // A pipe can be read only once. read_file keeps its content for the next reader.
    if (std::error_code ignored; fs::is_fifo(path, ignored))
        return starts_with(read_file(path, max_image_bytes), "\177ELF");
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
    std::string magic(4, '\0');
    return std::ifstream(path).read(magic.data(), 4) && magic == "\177ELF";
}

/// Unless its name says that it is TOML, a file that cannot be read as such is more likely of the wrong kind
/// than a scenario with a mistake.
std::string read_first_file(const fs::path& path) {
    if (lower_case(path.extension().string()) == ".toml") return read_text_file(path, max_toml_bytes);
    try {
        std::string text = read_text_file(path, max_toml_bytes);
        parse_toml(text, printable(path.string()));
        return text;
    } catch (const InputError& error) {
        throw InputError(
            "{} is neither a scenario nor an ELF image. Give a built-in scenario's name, a TOML file, or the "
            "ELF file that the linker wrote, not a .bin, .hex or .srec copy of it. As a scenario: {}",
            in_quotes(path.filename().string()), error.what());
    }
}

bool holds_variables(const std::string& section) { return section == "input" || section == "expect"; }

/// Three settings come first in a file or on a command line, since they drop or bring other settings. Those
/// for one kind of multiplier come last, so that they win over the same setting for any kind.
int precedence(const std::string& key) {
    static const Texts first = {"multiplier.kind", "workload.protocol", "workload.algorithm"};
    if (split_kind_key(key)) return static_cast<int>(first.size()) + 1;
    return static_cast<int>(std::find(first.begin(), first.end(), key) - first.begin());
}

void sort_by_precedence(std::vector<Assignment>& assignments) {
    std::stable_sort(assignments.begin(), assignments.end(),
                     [](const auto& a, const auto& b) { return precedence(a.key) < precedence(b.key); });
}

/// The value is still the text as it was typed.
Assignment parse_override(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos)
        throw InputError("--set {}: write KEY=VALUE, as in --set falu.multipliers=2", in_quotes(text));
    // In `KEY = VALUE`, the spaces are layout. In `KEY=VALUE`, any space is part of the value.
    const std::string_view value = std::string_view(text).substr(equals + 1);
    const bool spaced = equals != 0 && text[equals - 1] == ' ';
    return {normal_key(text.substr(0, equals)), std::string(spaced ? trimmed(value) : value), "--set"};
}

/// A table of the section multiplier that a file may open and leave empty.
bool is_multiplier_table(const std::string& key) {
    const std::optional<KindKey> own = split_kind_key(key + ".");
    const std::string plain = own ? own->key : key + ".";
    return (own && plain == "multiplier.") || plain == "multiplier.ports." || is_rtl_table_entry(plain);
}

/// The row for a key such as multiplier.systolic.ways.
Setting setting_of_kind(const Assignment& assignment, const KindKey& own) {
    if (own.kind == rtl_kind_name && is_rtl_table_entry(own.key))
        return {assignment.key, Setting::Type::expression};
    Texts keys;
    for (Setting& setting : setting_table(own.kind)) {
        if (!is_multiplier_parameter(setting.key)) continue;
        setting.key = keys.emplace_back(key_for_kind(own.kind, setting.key));
        if (setting.key == assignment.key) return std::move(setting);
    }
    throw InputError("{}: unknown setting {}; {}", assignment.origin, in_quotes(assignment.key),
                     keys.empty() ? "that kind has no settings" : suggestion(assignment.key, keys));
}

class Loader {
public:
    explicit Loader(Settings start) : settings(std::move(start)) {}

    Settings settings;
    std::vector<SweepEntry> sweep;
    std::optional<Assignment> other_base;  ///< in place of the first scenario's own `extends`

    /// `origin` is where another file names this scenario, if one does.
    void scenario(const std::string& name, const std::string& folder, const std::string& origin) {
        const Texts builtin = resource_names("scenarios");
        if (const auto match = match_name(name, builtin)) {
            return layer(resource_content("scenarios", *match), *match, *match, "", origin);
        }
        const fs::path path = fs::path(folder) / name;
        std::error_code ignored;
        if (name.empty() || !fs::exists(path, ignored)) {
            throw InputError(
                "{}{} is neither a file nor a built-in scenario; did you mean {}? 'isovp list' shows them "
                "all",
                origin.empty() ? "" : origin + ": ", in_quotes(name),
                in_quotes(nearest_name(path.stem().string(), builtin)));
        }
        if (origin.empty() && is_elf(name)) {
            if (const std::optional<Assignment> base = std::exchange(other_base, std::nullopt))
                extend(*base, "");
            return settings.assign("workload.elf", resolved(path), "");
        }
        settings.files.push_back(path);
        layer(origin.empty() ? read_first_file(path) : read_text_file(path, max_toml_bytes),
              printable(path.string()), resolved(path), path.has_parent_path() ? path.parent_path() : ".",
              origin);
    }

    void overrides(const Texts& texts) {
        std::vector<Assignment> assignments;
        for (const std::string& text : texts) {
            Assignment assignment = parse_override(text);
            if (assignment.key != extends_key) assignments.push_back(std::move(assignment));
        }
        sort_by_precedence(assignments);
        for (Assignment& assignment : assignments) {
            const Setting setting = setting_for(assignment);
            assignment.value =
                value_from_command_line(setting, std::get<std::string>(assignment.value.value()));
            settings.assign(setting.key, checked_value(setting, assignment, ""), assignment.origin);
        }
    }

    Setting setting_for(const Assignment& assignment) const {
        const auto [section, name] = split_key(assignment.key);
        if (holds_variables(section) && !name.empty()) return {assignment.key, Setting::Type::bytes};
        if (section == device_section) return device_setting(assignment);
        if (section == unit_section) return unit_setting(assignment);
        if (const std::optional<KindKey> own = split_kind_key(assignment.key))
            return setting_of_kind(assignment, *own);
        if (is_rtl_table_entry(assignment.key) && settings.text(multiplier_kind_key) == rtl_kind_name)
            return {assignment.key, Setting::Type::expression};
        for (const Setting& setting : settings.table()) {
            if (setting.key == assignment.key) return setting;
        }
        throw InputError("{}: {}", assignment.origin, unknown(assignment));
    }

private:
    struct OpenFile {
        std::string name;
        std::string identity;
    };

    void extend(const Assignment& line, const std::string& folder) {
        const SettingValue name = checked_value({extends_key, Setting::Type::text}, line, folder);
        scenario(std::get<std::string>(name), folder, line.origin);
    }

    void layer(std::string_view text, const std::string& name, const std::string& identity,
               const std::string& folder, const std::string& origin) {
        refuse_cycle(name, identity, origin);
        open_.push_back({name, identity});
        std::vector<Assignment> assignments = parse_toml(text, name);
        const auto base = std::find_if(assignments.begin(), assignments.end(),
                                       [](const Assignment& a) { return a.key == extends_key; });
        if (const std::optional<Assignment> other = std::exchange(other_base, std::nullopt)) {
            extend(*other, "");
        } else if (base != assignments.end()) {
            extend(*base, folder == "." ? "" : folder);
        }
        if (base != assignments.end()) assignments.erase(base);
        const auto swept =
            std::stable_partition(assignments.begin(), assignments.end(),
                                  [](const Assignment& a) { return split_key(a.key).first != "sweep"; });
        std::vector<Assignment> sweep_table(swept, assignments.end());
        assignments.erase(swept, assignments.end());

        sort_by_precedence(assignments);
        for (const Assignment& assignment : assignments) {
            if (assignment.empty_table && match_name(assignment.key, sections())) continue;
            if (assignment.empty_table && is_multiplier_table(assignment.key)) continue;
            const Setting setting = setting_for(assignment);
            settings.assign(setting.key, checked_value(setting, assignment, folder), assignment.origin);
            drop_sweep_entry(setting.key);
            if (is_multiplier_parameter(setting.key))
                drop_sweep_entry(key_for_kind(settings.text(multiplier_kind_key), setting.key));
        }
        for (Assignment& assignment : sweep_table) {
            if (assignment.empty_table) continue;
            assignment.key = split_key(assignment.key).second;
            const auto entry = sweep_entry(assignment.key);
            (entry == sweep.end() ? sweep.emplace_back() : *entry) =
                SweepEntry{std::move(assignment), folder};
        }
        open_.pop_back();
    }

    std::vector<SweepEntry>::iterator sweep_entry(const std::string& key) {
        return std::find_if(sweep.begin(), sweep.end(),
                            [&](const SweepEntry& e) { return e.assignment.key == key; });
    }

    void drop_sweep_entry(const std::string& key) {
        if (const auto entry = sweep_entry(key); entry != sweep.end()) sweep.erase(entry);
    }

    void refuse_cycle(const std::string& name, const std::string& identity, const std::string& origin) const {
        Texts cycle;
        for (const OpenFile& file : open_) {
            if (!cycle.empty() || file.identity == identity) cycle.push_back(file.name);
        }
        if (!cycle.empty()) {
            throw InputError("{}: 'extends' makes a cycle: {} -> {}; remove one of them", origin,
                             joined(cycle, " -> "), name);
        }
        if (open_.size() == max_extends) {
            throw InputError("{}: 'extends' goes more than {} files deep; merge some of them", origin,
                             max_extends);
        }
    }

    Texts sections() const {
        Texts names = {"input", "expect", "sweep", device_section, unit_section};
        for (const Setting& setting : settings.table()) {
            const std::string section = split_key(setting.key).first;
            if (!section.empty() && section != names.back()) names.push_back(section);
        }
        return names;
    }

    std::string unknown(const Assignment& assignment) const {
        const std::string& key = assignment.key;
        const auto [section, name] = split_key(key);
        if (assignment.empty_table && section.empty()) {
            return fmt::format("unknown section {}; did you mean {}?", in_quotes(key),
                               in_quotes(nearest_name(key, sections())));
        }
        if (name == "extends" || name == "description") {
            return fmt::format("'{}' belongs at the top of a scenario file, before the first [section]",
                               name);
        }
        Texts keys = {extends_key};
        // Only a misspelt section can have meant a variable or a unit.
        const std::string meant = nearest_name(section, sections());
        if (!section.empty() && !name.empty() && holds_variables(meant))
            keys.insert(keys.end(), {"input." + name, "expect." + name});
        Texts siblings;
        for (const Setting& setting : settings.table()) {
            keys.push_back(setting.key);
            if (split_key(setting.key).first == section) siblings.push_back(setting.key);
        }
        if (section == "multiplier") {
            const auto [first, rest] = split_key(name);
            if (!first.empty() && first != "ports" && !is_rtl_table_entry(key)) {
                return fmt::format("{} in {} is no kind of multiplier; {}", in_quotes(first), in_quotes(key),
                                   suggestion(first, setting_for({multiplier_kind_key}).choices));
            }
            return fmt::format("unknown setting {} for the kind {}; {}", in_quotes(key),
                               in_quotes(settings.text(multiplier_kind_key)), suggestion(key, siblings));
        }
        if (meant == unit_section && name.find('.') != std::string::npos)
            keys.push_back(fmt::format("{}.{}", unit_section, name));
        return fmt::format("unknown setting {}; did you mean {}? 'isovp show' lists them", in_quotes(key),
                           in_quotes(nearest_name(key, keys)));
    }

    std::vector<OpenFile> open_;
};

}  // namespace

Scenario load_scenario(const std::string& scenario, const Texts& overrides) {
    Loader loader{Settings()};
    for (const std::string& text : overrides) {
        Assignment line = parse_override(text);
        if (line.key != extends_key) continue;
        line.value = value_from_command_line(extends_setting(), std::get<std::string>(line.value.value()));
        loader.other_base = std::move(line);
    }
    loader.scenario(scenario, "", "");
    return {std::move(loader.settings), std::move(loader.sweep)};
}

Settings with_overrides(Settings settings, const Texts& overrides) {
    Loader loader(std::move(settings));
    loader.overrides(overrides);
    return std::move(loader.settings);
}

Setting extends_setting() {
    return {extends_key, Setting::Type::path, {}, "", 0, 0, resource_names("scenarios")};
}

Setting setting_named(const Settings& settings, const std::string& key, const std::string& origin) {
    if (key == extends_key) return extends_setting();
    return Loader(settings).setting_for({key, {}, origin});
}

Settings load_settings(const std::string& scenario, const Texts& overrides) {
    return with_overrides(load_scenario(scenario, overrides).settings, overrides);
}

}  // namespace isovp
