// The checked values of a scenario, each with the place that it came from.
#pragma once

#include <map>

#include "platform/scenario/setting.h"

namespace isovp {

class Settings {
public:
    struct Entry {
        SettingValue value;
        std::string origin;      ///< "file:line" or "--set"; empty for a default or a supplied value
        std::size_t serial = 0;  ///< a later assignment has a higher one
    };

    /// Starts with the defaults.
    Settings();

    const std::vector<Setting>& table() const { return table_; }

    /// Also keeps the rules between settings: another multiplier, protocol or algorithm drops what belonged
    /// to the former one. A key such as multiplier.systolic.ways waits until that is the kind.
    void assign(const std::string& key, SettingValue value, std::string origin);

    /// For a later stage of prepare_job, on its own copy: a value that the firmware brings, or that is
    /// derived.
    void supply(const std::string& key, SettingValue value) { entries_[key].value = std::move(value); }

    /// It replaces the entry of the new key, if there is one.
    void rename(const std::string& key, const std::string& new_key);
    void drop(const std::string& key) { entries_.erase(key); }
    void drop_section(const std::string& section);

    bool has(const std::string& key) const { return entries_.count(key) != 0; }
    bool given(const std::string& key) const { return has(key) && !entries_.at(key).origin.empty(); }
    bool is_override(const std::string& key) const { return has(key) && entries_.at(key).origin == "--set"; }

    /// Whether it comes from a file with every setting, as `show` writes one. Nobody need have chosen it
    /// then.
    bool is_only_listed(const std::string& key) const;

    const Entry& entry(const std::string& key) const { return entries_.at(key); }
    const SettingValue& value(const std::string& key) const { return entries_.at(key).value; }

    template <class T>
    const T& get(const std::string& key) const {
        return std::get<T>(value(key));
    }
    const std::string& text(const std::string& key) const { return get<std::string>(key); }
    unsigned count(const std::string& key) const { return static_cast<unsigned>(get<std::int64_t>(key)); }

    /// "origin: key", the start of a message about the setting.
    std::string where(const std::string& key) const;
    /// Its origin without the line: a file, a built-in scenario, or "--set".
    std::string source_of(const std::string& key) const;

    /// The keys that have a value, in the table's order; then those of units, devices, [input] and [expect].
    Texts keys() const;

    /// The names, less the section, of the keys that a section has.
    Texts names_in(const std::string& section) const;

    /// The files that were read for it.
    Texts files;

private:
    void fill_defaults(const std::string& multiplier_kind);

    std::vector<Setting> table_;
    std::map<std::string, Entry> entries_;
    std::map<std::string, Entry> entries_of_kinds_;  ///< by their keys that name the kind
    std::size_t assignments_ = 0;
};

/// "ram" and "slots" for "ram.slots". A key at the top has an empty section.
std::pair<std::string, std::string> split_key(const std::string& key);

/// The same, but "device.dma" and "size" for "device.dma.size", and likewise for a unit.
std::pair<std::string, std::string> table_and_name(const std::string& key);

/// A setting that applies only to one kind of multiplier.
struct KindKey {
    std::string kind;
    std::string key;
};

/// "systolic" and "multiplier.ways" for "multiplier.systolic.ways". Nothing for a key that names no kind.
std::optional<KindKey> split_kind_key(const std::string& key);

/// The reverse. `key` is in the section multiplier.
std::string key_for_kind(const std::string& kind, const std::string& key);

/// Without spaces around it, and in lower case. The name of a firmware's variable keeps its letter case.
std::string normal_key(std::string_view typed);

/// Every setting, as a scenario file.
std::string settings_as_toml(const Settings& settings);

/// For text that must be valid TOML. Throws InputError if a value, such as a path, is not UTF-8.
void require_utf8(const Settings& settings);

std::string description_of(const Settings& settings);
bool has_built_in_description(const Settings& settings);

/// A built-in name, or a path.
const std::string& technology_name(const Settings& settings);

/// As the size of a memory: the smallest that serves.
inline const std::string automatic_size = "auto";

// The keys that a sweep treats differently from others.
inline const std::string extends_key = "extends";
inline const std::string technology_key = "power.technology";
inline const std::string coprocessor_clock_key = "coprocessor.frequency_mhz";
inline const std::string multiplier_kind_key = "multiplier.kind";
inline const std::string seed_key = "workload.seed";

/// Whether it is one of the settings that only some kinds of multiplier have.
bool is_multiplier_parameter(const std::string& key);

}  // namespace isovp
