#include "platform/studies/sweep/design_space.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "ip/core/error.h"
#include "platform/host/shell.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/scenario/physical_settings.h"
#include "platform/scenario/value_check.h"
#include "platform/studies/sweep/goals.h"
#include "platform/studies/sweep/point_result.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

constexpr std::string_view vary_origin = "--vary";
constexpr std::size_t max_scenarios = 1000;

/// The last word of a short key, such as ram.count, says little alone.
constexpr std::size_t longest_whole_key = 10;

std::string key_of(const std::string& word) { return normal_key(word.substr(0, word.find('='))); }

bool names(const Texts& words, const std::string& key) {
    return std::any_of(words.begin(), words.end(),
                       [&](const std::string& word) { return key_of(word) == key; });
}

/// The result of the first call that throws no InputError. If they all do, the first of the errors.
template <class Function>
auto first_to_succeed(const std::vector<Settings>& candidates, Function function) {
    std::exception_ptr first;
    for (const Settings& candidate : candidates) {
        try {
            return function(candidate);
        } catch (const InputError&) {
            if (!first) first = std::current_exception();
        }
    }
    std::rethrow_exception(first);
}

/// An option replaces the table's line of its key. For a plain multiplier.ways, that is every kind's line.
bool replaces(const Texts& words, const std::string& key) {
    const std::optional<KindKey> own = split_kind_key(key);
    return names(words, key) || (own && names(words, own->key));
}

std::string scenario_named_by(const Axis::Value& value) {
    const std::optional<SettingValue> name = value_from_command_line(extends_setting(), value.text);
    return name && std::holds_alternative<std::string>(*name) ? std::get<std::string>(*name) : value.text;
}

std::optional<std::string> built_in_scenario(const std::string& name) {
    return match_name(name, extends_setting().choices);
}

/// A name such as ffm2 speaks for itself. A number does not.
bool needs_its_key(const std::string& label) {
    return label.find_first_of("0123456789") == 0 || label == "true" || label == "false" || label == "max" ||
           label == "auto";
}

std::string last_word(const std::string& key) { return key.substr(key.rfind('.') + 1); }

bool is_same_scenario(const std::string& a, const std::string& b) {
    if (built_in_scenario(a) || built_in_scenario(b)) return built_in_scenario(a) == built_in_scenario(b);
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

}  // namespace

DesignSpace::DesignSpace(std::string name, const Scenario& scenario, Texts fixed, const Texts& varied,
                         std::vector<const FpgaPart*> parts)
    : name_(std::move(name)),
      description_(has_built_in_description(scenario.settings) ? "" : description_of(scenario.settings)),
      fixed_(std::move(fixed)),
      parts_(std::move(parts)),
      files_(scenario.settings.files) {
    for (const auto& [line, folder] : scenario.sweep) {
        if (is_goal(line.key) || replaces(fixed_, line.key) || replaces(varied, line.key)) continue;
        add({line.key, line.origin, values_of(line, line.origin + ": " + printable(line.key))});
        if (!is_multiplier_parameter(line.key) || split_kind_key(line.key))
            anchor_paths(axes_.back(), setting_named(scenario.settings, line.key, line.origin), folder);
    }
    for (const std::string& word : varied) {
        const std::size_t equals = word.find('=');
        if (equals == std::string::npos)
            throw InputError("--vary {}: write KEY=A,B,..., as in --vary falu.multipliers=1..4",
                             in_quotes(word));
        const std::string key = key_of(word);
        add({key, std::string(vary_origin),
             parse_values(word.substr(equals + 1), "--vary " + printable(key))});
    }
    add_parts();
    load_starts(scenario);
    for (const Start& start : starts_)
        files_.insert(files_.end(), start.settings.files.begin(), start.settings.files.end());
    check_keys();
    drop_axes_of_absent_kinds();
    if (axes_.empty() && !unused_keys_.empty()) {
        throw InputError("--vary {}: no point has that kind of multiplier; set or vary multiplier.kind too",
                         printable(unused_keys_.front()));
    }
    if (axes_.empty()) {
        throw InputError(
            "{}: there is nothing to vary; add a [sweep] table, or an option such as --vary "
            "falu.multipliers=1..4",
            printable(name_));
    }
    seed_axis_ = axis_of(seed_key);
    extends_axis_ = axis_of(extends_key);
    lay_out_blocks();
}

void DesignSpace::add(Axis axis) {
    const std::string where = axis.origin + " " + printable(axis.key);
    if (names(fixed_, axis.key)) throw InputError("{}: --set also sets it; remove one of the two", where);
    if (axis_of(axis.key))
        throw InputError("{}: it is varied twice; put all of its values in one list", where);
    axes_.push_back(std::move(axis));
}

std::optional<std::size_t> DesignSpace::axis_of(const std::string& key) const {
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        if (axes_[axis].key == key) return axis;
    }
    return std::nullopt;
}

bool DesignSpace::is_chosen(const std::string& key) const { return names(fixed_, key) || axis_of(key); }

// A value of `extends` replaces what the sweep's scenario extends, so that the scenario's own lines still
// hold. But if that scenario is itself a design, because it is built in or among the values, each value
// replaces it whole, so that its settings do not reach the other designs.
void DesignSpace::load_starts(const Scenario& scenario) {
    const std::optional<std::size_t> index = axis_of(extends_key);
    if (!index) return starts_.push_back({name_, {}, scenario.settings});
    const Axis& axis = axes_[*index];
    if (axis.values.size() > max_scenarios)
        throw InputError("{} extends: it may name at most {} scenarios; list fewer", axis.origin,
                         max_scenarios);
    const bool replaces_scenario =
        (built_in_scenario(name_) && scenario.sweep.empty()) ||
        std::any_of(axis.values.begin(), axis.values.end(), [&](const Axis::Value& value) {
            return is_same_scenario(name_, scenario_named_by(value));
        });
    if (replaces_scenario) description_.clear();
    for (const Axis::Value& value : axis.values) {
        Start start{replaces_scenario ? scenario_named_by(value) : name_, {}, {}};
        if (!replaces_scenario) start.overrides.push_back(fmt::format("{}={}", extends_key, value.text));
        try {
            start.settings = load_scenario(start.name, start.overrides).settings;
        } catch (const InputError& error) {
            throw InputError("{} extends: {}", axis.origin, reason_of(error));
        }
        starts_.push_back(std::move(start));
    }
}

// The part changes a design's static power, and perhaps its technology. So several parts are an axis.
void DesignSpace::add_parts() {
    if (parts_.empty()) return;
    if (is_chosen(part_key))
        throw InputError("{} is given beside --part, or `part` in [sweep]; list all parts there instead",
                         part_key);
    if (parts_.size() == 1) return;
    Axis axis{part_key, "--part", {}};
    for (const FpgaPart* part : parts_)
        axis.values.push_back({std::string(part->name), std::string(part->name)});
    add(std::move(axis));
}

Texts DesignSpace::fpga_overrides(std::size_t point) const {
    if (parts_.empty()) return {};
    const std::optional<std::size_t> axis = axis_of(part_key);
    const FpgaPart& part = *parts_[axis ? position(point, *axis).value_or(0) : 0];
    Texts words;
    if (!axis) words.push_back(fmt::format("{}={}", part_key, part.name));
    if (!is_chosen(technology_key) && base(point).given(technology_key))
        words.push_back(fmt::format("{}={}", technology_key, part.technology));
    if (!is_chosen(coprocessor_clock_key) && !base(point).given(coprocessor_clock_key))
        words.push_back(coprocessor_clock_key + "=max");
    return words;
}

/// One for each value of the axis multiplier.kind, or else the only one. A value that names no kind is empty.
Texts DesignSpace::kinds_from(const Start& start) const {
    if (const std::optional<std::size_t> axis = axis_of(multiplier_kind_key)) {
        const Texts known = setting_named(start.settings, multiplier_kind_key, "").choices;
        Texts kinds;
        for (const Axis::Value& value : axes_[*axis].values)
            kinds.push_back(match_name(value.label, known).value_or(""));
        return kinds;
    }
    Texts fixed_kind;
    std::copy_if(fixed_.begin(), fixed_.end(), std::back_inserter(fixed_kind),
                 [](const std::string& word) { return key_of(word) == multiplier_kind_key; });
    return {with_overrides(start.settings, fixed_kind).text(multiplier_kind_key)};
}

/// A setting needs to suit only one of the kinds of multiplier.
void DesignSpace::check_keys() const {
    std::vector<Settings> kinds;
    std::set<std::string> seen = {""};
    for (const Start& start : starts_) {
        for (const std::string& kind : kinds_from(start)) {
            if (seen.insert(kind).second)
                kinds.push_back(
                    with_overrides(start.settings, {fmt::format("{}={}", multiplier_kind_key, kind)}));
        }
    }
    if (kinds.empty()) kinds.push_back(starts_.front().settings);
    first_to_succeed(kinds, [&](const Settings& kind) { return with_overrides(kind, fixed_); });
    for (const Axis& axis : axes_)
        first_to_succeed(kinds,
                         [&](const Settings& kind) { return setting_named(kind, axis.key, axis.origin); });
}

void DesignSpace::drop_axes_of_absent_kinds() {
    std::set<std::string> kinds;
    for (const Start& start : starts_) {
        for (const std::string& kind : kinds_from(start)) kinds.insert(kind);
    }
    const auto absent = std::stable_partition(axes_.begin(), axes_.end(), [&](const Axis& axis) {
        const std::optional<KindKey> own = split_kind_key(axis.key);
        return !own || kinds.count(own->kind) != 0;
    });
    for (auto axis = absent; axis != axes_.end(); ++axis) {
        if (axis->origin == vary_origin) unused_keys_.push_back(axis->key);
    }
    axes_.erase(absent, axes_.end());
}

void DesignSpace::lay_out_blocks() {
    std::vector<Span> whole;
    whole.reserve(axes_.size());
    for (const Axis& axis : axes_) whole.push_back({0, axis.values.size()});
    const auto is_of_kind = [](const std::string& key) { return split_kind_key(key).has_value(); };
    if (std::none_of(axes_.begin(), axes_.end(), [&](const Axis& axis) { return is_of_kind(axis.key); }) &&
        std::none_of(fixed_.begin(), fixed_.end(),
                     [&](const std::string& word) { return is_of_kind(key_of(word)); }))
        return add_block(whole);

    // A kind's own value for a setting takes the place of an axis of that setting for any kind.
    const auto applies = [&](const std::string& key, const std::string& kind) {
        if (const std::optional<KindKey> own = split_kind_key(key)) return own->kind == kind;
        return !is_multiplier_parameter(key) || !is_chosen(key_for_kind(kind, key));
    };
    const std::optional<std::size_t> kind_axis = axis_of(multiplier_kind_key);
    for (std::size_t start = 0; start < starts_.size(); ++start) {
        const Texts kinds = kinds_from(starts_[start]);
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            std::vector<Span> spans = whole;
            if (extends_axis_) spans[*extends_axis_] = {start, 1};
            if (kind_axis) spans[*kind_axis] = {kind, 1};
            for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
                if (!applies(axes_[axis].key, kinds[kind])) spans[axis] = {};
            }
            add_block(std::move(spans));
        }
    }
}

void DesignSpace::add_block(std::vector<Span> spans) {
    std::size_t points = 1;
    for (std::size_t axis = 0; axis < spans.size(); ++axis) {
        points *= std::max<std::size_t>(spans[axis].count, 1);
        if (size_ + points > max_points) {
            throw InputError(
                "{} {}: this makes {} points, more than the limit of {}; vary fewer values at a time",
                axes_[axis].origin, printable(axes_[axis].key), with_commas(size_ + points),
                with_commas(max_points));
        }
    }
    std::size_t stride = points;
    for (Span& span : spans) span.stride = stride /= std::max<std::size_t>(span.count, 1);
    blocks_.push_back({size_, std::move(spans)});
    size_ += points;
}

const DesignSpace::Block& DesignSpace::block_of(std::size_t point) const {
    const auto is_before = [](std::size_t number, const Block& block) { return number < block.first_point; };
    return *std::prev(std::upper_bound(blocks_.begin(), blocks_.end(), point, is_before));
}

const DesignSpace::Start& DesignSpace::start_of(std::size_t point) const {
    return starts_[extends_axis_ ? position(point, *extends_axis_).value_or(0) : 0];
}

std::optional<std::size_t> DesignSpace::position(std::size_t point, std::size_t axis) const {
    const Block& block = block_of(point);
    const Span& span = block.spans[axis];
    if (span.count == 0) return std::nullopt;
    return span.first + (point - block.first_point) / span.stride % span.count;
}

std::string DesignSpace::label(std::size_t point, std::size_t axis) const {
    const std::optional<std::size_t> value = position(point, axis);
    return value ? axes_[axis].values[*value].label : "";
}

bool DesignSpace::is_at_every_point(std::size_t axis) const {
    return std::all_of(blocks_.begin(), blocks_.end(),
                       [&](const Block& block) { return block.spans[axis].count != 0; });
}

Texts DesignSpace::overrides(std::size_t point) const {
    Texts words = start_of(point).overrides;
    for (std::string& word : fpga_overrides(point)) words.push_back(std::move(word));
    words.insert(words.end(), fixed_.begin(), fixed_.end());
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        const std::optional<std::size_t> value = position(point, axis);
        if (value && axis != extends_axis_)
            words.push_back(axes_[axis].key + "=" + axes_[axis].values[*value].text);
    }
    return words;
}

std::string DesignSpace::command(std::size_t point) const {
    const std::string& name = scenario(point);
    Texts words = {"isovp", "run", starts_with(name, "-") ? "./" + name : name};
    for (const std::string& setting : overrides(point)) words.insert(words.end(), {"--set", setting});
    return shell_command(words);
}

// Every block has all seeds, so its first design is its first point divided by their number.
std::size_t DesignSpace::design_of(std::size_t point) const {
    const Block& block = block_of(point);
    const std::size_t inner = seed_axis_ ? block.spans[*seed_axis_].stride : 1;
    const std::size_t within = point - block.first_point;
    return block.first_point / seeds() + within / (inner * seeds()) * inner + within % inner;
}

std::size_t DesignSpace::point_of(std::size_t design, std::size_t seed) const {
    const Block& block = block_of(design * seeds());
    const std::size_t inner = seed_axis_ ? block.spans[*seed_axis_].stride : 1;
    const std::size_t within = design - block.first_point / seeds();
    return block.first_point + (within / inner * seeds() + seed) * inner + within % inner;
}

std::string DesignSpace::design_name(std::size_t design) const {
    Texts labels;
    const std::size_t point = point_of(design);
    for (const std::size_t axis : design_axes()) {
        if (!position(point, axis)) continue;
        labels.push_back(needs_its_key(label(point, axis)) ? named_value(point, axis) : label(point, axis));
    }
    return joined(labels);
}

std::string DesignSpace::named_value(std::size_t point, std::size_t axis) const {
    const std::string& key = axes_[axis].key;
    bool whole = key.size() <= longest_whole_key;
    for (std::size_t other = 0; other < axes_.size(); ++other)
        whole = whole ||
                (other != axis && position(point, other) && last_word(axes_[other].key) == last_word(key));
    return fmt::format("{}={}", whole ? key : last_word(key), label(point, axis));
}

std::vector<std::size_t> DesignSpace::design_axes() const {
    std::vector<std::size_t> indices;
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        if (axis != seed_axis_) indices.push_back(axis);
    }
    return indices;
}

}  // namespace isovp
