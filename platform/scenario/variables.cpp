#include "platform/scenario/variables.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

/// The names that equal `name` in some letter case.
Texts spellings(const std::string& name, const Texts& names) {
    Texts alike;
    std::copy_if(
        names.begin(), names.end(), std::back_inserter(alike),
        [wanted = lower_case(name)](const std::string& other) { return lower_case(other) == wanted; });
    return alike;
}

class Binder {
public:
    Binder(Settings& settings, const Image& image) : settings_(settings), image_(image) {}

    Variables bind() {
        const Manifest::Operation operation = choose_operation();
        choose_algorithm();
        choose_bounds();
        if (settings_.get<bool>("workload.randomise")) {
            if (image_.variable("isovp_randomise") == nullptr) refuse("workload.randomise");
            result_.writes.emplace_back("isovp_randomise", Bytes{1});
        }
        if (image_.variable("isovp_driver") != nullptr) {
            give_text("isovp_driver", settings_.text("workload.driver"));
        } else if (routines::has_coprocessor(
                       routines::partition_named(settings_.text("workload.partition")))) {
            require_unchanged("workload.driver", "stall");
        }
        if (image_.variable("isovp_hash") != nullptr)
            give_text("isovp_hash", settings_.text("workload.hash"));
        give_arguments();
        give_batch(operation);
        if (image_.variable("isovp_seed") != nullptr)
            give_integer("isovp_seed", settings_.get<std::int64_t>("workload.seed"),
                         settings_.where("workload.seed"));
        for (auto& [name, bytes] : values("input", operation.inputs, operation.name)) {
            if (image_.variable(name + "_given") != nullptr)
                result_.writes.emplace_back(name + "_given", Bytes{1});
            if (image_.length_of(name) != nullptr) {
                const std::string length = name + Image::length_suffix;
                give_integer(length, bytes.size(), image_.name + ": " + length);
            }
            if (!bytes.empty()) result_.writes.emplace_back(name, std::move(bytes));
        }
        result_.outputs = operation.outputs;
        result_.expected = values("expect", operation.outputs, operation.name);
        return std::move(result_);
    }

private:
    [[noreturn]] void refuse(const std::string& key) const {
        throw InputError("{} does not apply to {}; remove it", settings_.where(key), image_.name);
    }

    /// For a setting that this image cannot receive.
    void require_unchanged(const std::string& key, const std::string& fallback) {
        if (settings_.text(key) != fallback && !settings_.is_only_listed(key)) refuse(key);
        settings_.supply(key, fallback);
    }

    const Image::Variable& required(const std::string& name) const {
        if (const Image::Variable* variable = image_.variable(name)) return *variable;
        throw InputError(
            "{}: it has no variable {}; declare it with a macro of <isovp.h>, and do not strip the symbols",
            image_.name, in_quotes(name));
    }

    /// One of the `offered` words, of which `fallback` is the default. It also goes to the firmware's
    /// variable.
    std::string choose(const std::string& setting, const Texts& offered, const std::string& fallback) {
        const std::string key = "workload." + setting;
        const std::string wanted = settings_.has(key) ? settings_.text(key) : fallback;
        const std::optional<std::string> match = match_name(wanted, offered);
        if (offered.empty()) refuse(key);
        if (!match) {
            throw InputError("{} cannot be {} for {}; {}", settings_.where(key), in_quotes(wanted),
                             image_.name, suggestion(wanted, offered));
        }
        settings_.supply(key, *match);
        if (offered.size() > 1 || image_.variable("isovp_" + setting) != nullptr)
            give_text("isovp_" + setting, *match);
        return *match;
    }

    void give_text(const std::string& name, const std::string& word) {
        Bytes text(required(name).initial.size());
        if (word.size() >= text.size())
            throw InputError("{}: {} is too short for {}; enlarge it", image_.name, name, in_quotes(word));
        std::copy(word.begin(), word.end(), text.begin());
        result_.writes.emplace_back(name, std::move(text));
    }

    void give_integer(const std::string& name, std::uint64_t value, const std::string& where) {
        result_.writes.emplace_back(
            name, encode_value(fmt::format("{:#x}", value), required(name).initial.size(), where));
    }

    void give_arguments() {
        const std::string key = "workload.arguments";
        const Image::Variable* buffer = image_.variable("isovp_arguments");
        // A user's image may fetch them by semihosting.
        if (!settings_.has("workload.elf")) require_unchanged(key, "");
        if (buffer == nullptr) return;
        if (const std::size_t length = settings_.text(key).size(); length >= buffer->initial.size())
            throw InputError(
                "{} is too long for {}; shorten it, or build the firmware with ARGUMENT_BYTES={}",
                settings_.where(key), image_.name, length + 1);
        give_text("isovp_arguments", settings_.text(key));
    }

    void give_batch(const Manifest::Operation& operation) {
        const std::string key = "workload.batch";
        result_.batch = settings_.count(key);
        if (image_.variable("isovp_batch") == nullptr) {
            if (result_.batch == 1 || !settings_.has("workload.elf")) return;
            throw InputError(
                "{} does not apply to {}; remove it, or build that with PARTITION=vector BATCH=yes",
                settings_.where(key), image_.name);
        }
        give_integer("isovp_batch", result_.batch, settings_.where(key));
        const Texts inputs = settings_.names_in("input");
        if (inputs.empty() || !operation.inputs.empty()) return;
        throw InputError("{} cannot be given to a batch, whose inputs come from its seeds; remove it, or {}",
                         settings_.where("input." + inputs.front()), key);
    }

    /// Firmware that declares no operation has one, with all of its inputs and outputs.
    Manifest::Operation choose_operation() {
        const std::vector<Manifest::Operation>& operations = image_.manifest.operations;
        if (operations.empty() && !settings_.has("workload.operation")) {
            Manifest::Operation all{"the firmware"};
            for (const auto& [name, variable] : image_.variables) {
                if (variable.input) all.inputs.push_back(name);
                if (variable.output) all.outputs.push_back(name);
            }
            return all;
        }
        Texts names;
        for (const Manifest::Operation& operation : operations) names.push_back(operation.name);
        const std::string fallback = names.empty() || match_name("exchange", names) ? "exchange" : names[0];
        const std::string chosen = choose("operation", names, fallback);
        const Manifest::Operation& operation =
            operations[std::find(names.begin(), names.end(), chosen) - names.begin()];
        for (const std::string& name : operation.outputs) required(name);
        return operation;
    }

    void choose_algorithm() {
        const Texts& algorithms = image_.manifest.algorithms;
        if (algorithms.empty() && !settings_.has("workload.algorithm")) return;
        choose("algorithm", algorithms, algorithms.empty() ? "" : algorithms[0]);
    }

    void choose_bounds() {
        const std::string key = "workload.bounds";
        const Image::Variable* variable = image_.variable("isovp_bounds");
        const bool tuned = settings_.has(key) && std::holds_alternative<std::string>(settings_.value(key));
        if (variable == nullptr) {
            if (!settings_.has(key) || (tuned && settings_.has("workload.algorithm")))
                return settings_.drop(key);
            refuse(key);
        }
        const std::size_t size = variable->initial.size();
        Bytes bounds = variable->initial;
        if (tuned && settings_.has("workload.algorithm")) {
            const Image::Variable* own =
                image_.variable("isovp_bounds_" + c_name_of_algorithm(settings_.text("workload.algorithm")));
            if (own != nullptr) bounds = own->initial;
            bounds.resize(size);
        } else if (settings_.has(key) && !tuned) {
            const auto* uniform = std::get_if<std::int64_t>(&settings_.value(key));
            bounds = encode_value(uniform != nullptr ? Integers(size, *uniform) : settings_.value(key), size,
                                  settings_.where(key));
        }
        const bool alike =
            std::count(bounds.begin(), bounds.end(), bounds[0]) == static_cast<std::ptrdiff_t>(size);
        settings_.supply(
            key, alike ? SettingValue(std::int64_t{bounds[0]}) : Integers(bounds.begin(), bounds.end()));
        result_.writes.emplace_back("isovp_bounds", std::move(bounds));
    }

    /// Gives the key of each variable that the section names, in any letter case. Of two keys for one
    /// variable, that of the later file or `--set` holds.
    std::map<std::string, std::string> keys_by_variable(const std::string& section, const Texts& offered,
                                                        const std::string& operation) {
        std::map<std::string, std::string> keys;
        for (const std::string& typed : settings_.names_in(section)) {
            std::string key = fmt::format("{}.{}", section, typed);
            const std::optional<std::string> name = match_name(demangled(typed), offered);
            if (!name) {
                throw InputError("{} is no {} of {}; {}", settings_.where(key),
                                 section == "input" ? "input" : "output", operation,
                                 offered.empty() ? "that has none, so remove it or set workload.operation"
                                                 : suggestion(typed, offered));
            }
            if (const Texts alike = spellings(typed, offered); *name != typed && alike.size() > 1) {
                throw InputError("{} could be {}; write it in the variable's own letter case",
                                 settings_.where(key), joined(alike, " or "));
            }
            const auto [other, is_new] = keys.emplace(*name, key);
            if (is_new) continue;
            if (settings_.entry(key).serial > settings_.entry(other->second).serial)
                std::swap(key, other->second);
            if (!settings_.is_override(key) &&
                settings_.source_of(key) == settings_.source_of(other->second)) {
                throw InputError("{} is already set at {}; remove one of the two",
                                 settings_.where(other->second), settings_.entry(key).origin);
            }
            settings_.drop(key);
        }
        return keys;
    }

    NamedBytes values(const std::string& section, const Texts& offered, const std::string& operation) {
        NamedBytes result;
        for (const auto& [name, key] : keys_by_variable(section, offered, operation)) {
            required(name);
            result.emplace_back(
                name, encode_for_variable(settings_.value(key), image_, name, settings_.where(key)));
            // A report has keys in lower case, wherever that names one variable.
            if (spellings(name, offered).size() == 1) settings_.rename(key, lower_case(key));
        }
        return result;
    }

    Settings& settings_;
    const Image& image_;
    Variables result_;
};

}  // namespace

Variables bind_variables(Settings& settings, const Image& image) { return Binder(settings, image).bind(); }

Settings without_values(Settings settings) {
    settings.drop_section("input");
    settings.drop_section("expect");
    return settings;
}

Settings with_operation(Settings settings, const std::string& operation,
                        const std::map<std::string, Bytes>& inputs,
                        const std::map<std::string, Bytes>& expected, const std::string& origin) {
    settings.assign("workload.operation", operation, origin);
    for (const auto& [name, bytes] : inputs) settings.assign("input." + name, hex_of(bytes), origin);
    for (const auto& [name, bytes] : expected) settings.assign("expect." + name, hex_of(bytes), origin);
    return settings;
}

}  // namespace isovp
