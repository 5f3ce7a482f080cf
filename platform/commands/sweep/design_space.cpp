#include "platform/commands/sweep/design_space.h"

#include <algorithm>

#include "ip/core/error.h"
#include "ip/core/names.h"
#include "ip/core/printable.h"
#include "ip/core/text.h"
#include "platform/commands/sweep/goals.h"
#include "platform/host/shell.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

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

}  // namespace

DesignSpace::DesignSpace(std::string name, const Scenario& scenario, Texts fixed, const Texts& varied)
    : name_(std::move(name)), base_(scenario.settings), fixed_(std::move(fixed)) {
    for (const auto& [line, folder] : scenario.sweep) {
        if (is_goal(line.key) || names(fixed_, line.key) || names(varied, line.key)) continue;
        add({line.key, line.origin, values_of(line, line.origin + ": " + printable(line.key))});
        if (!is_multiplier_parameter(line.key))
            anchor_paths(axes_.back(), setting_named(base_, line.key, line.origin), folder);
    }
    for (const std::string& word : varied) {
        const std::size_t equals = word.find('=');
        if (equals == std::string::npos)
            throw InputError("--vary {}: write KEY=A,B,..., as in --vary falu.multipliers=1..4",
                             in_quotes(word));
        const std::string key = key_of(word);
        add({key, "--vary", parse_values(word.substr(equals + 1), "--vary " + printable(key))});
    }
    if (axes_.empty()) {
        throw InputError(
            "{}: there is nothing to vary; add a [sweep] table, or an option such as --vary "
            "falu.multipliers=1..4",
            printable(name_));
    }

    // A setting needs to suit only one of the kinds of multiplier.
    const std::vector<Settings> kinds = settings_of_each_kind();
    first_to_succeed(kinds, [&](const Settings& kind) { return with_overrides(kind, fixed_); });
    for (const Axis& axis : axes_)
        first_to_succeed(kinds,
                         [&](const Settings& kind) { return setting_named(kind, axis.key, axis.origin); });
}

void DesignSpace::add(Axis axis) {
    const std::string where = axis.origin + " " + printable(axis.key);
    if (names(fixed_, axis.key)) throw InputError("{}: --set also sets it; remove one of the two", where);
    if (std::any_of(axes_.begin(), axes_.end(), [&](const Axis& other) { return other.key == axis.key; }))
        throw InputError("{}: it is varied twice; put all of its values in one list", where);
    size_ *= axis.values.size();
    if (size_ > max_points) {
        throw InputError("{}: this makes {} points, more than the limit of {}; vary fewer values at a time",
                         where, with_commas(size_), with_commas(max_points));
    }
    if (axis.key == seed_key) seed_axis_ = axes_.size();
    axes_.push_back(std::move(axis));
}

std::vector<Settings> DesignSpace::settings_of_each_kind() const {
    Texts fixed_kind;
    std::copy_if(fixed_.begin(), fixed_.end(), std::back_inserter(fixed_kind),
                 [](const std::string& word) { return key_of(word) == multiplier_kind_key; });
    const Texts known = setting_named(base_, multiplier_kind_key, "").choices;
    std::vector<Settings> kinds;
    for (const Axis& axis : axes_) {
        if (axis.key != multiplier_kind_key) continue;
        for (const Axis::Value& value : axis.values) {
            if (const auto kind = match_name(value.label, known))
                kinds.push_back(with_overrides(base_, {multiplier_kind_key + "=" + *kind}));
        }
    }
    if (kinds.empty()) kinds.push_back(with_overrides(base_, fixed_kind));
    return kinds;
}

std::size_t DesignSpace::stride(std::size_t axis) const {
    std::size_t points = 1;
    while (++axis < axes_.size()) points *= axes_[axis].values.size();
    return points;
}

std::size_t DesignSpace::position(std::size_t point, std::size_t axis) const {
    return point / stride(axis) % axes_[axis].values.size();
}

const std::string& DesignSpace::label(std::size_t point, std::size_t axis) const {
    return axes_[axis].values[position(point, axis)].label;
}

Texts DesignSpace::overrides(std::size_t point) const {
    Texts words = fixed_;
    for (std::size_t axis = 0; axis < axes_.size(); ++axis)
        words.push_back(axes_[axis].key + "=" + axes_[axis].values[position(point, axis)].text);
    return words;
}

std::string DesignSpace::command(std::size_t point) const {
    Texts words = {"isovp", "run", starts_with(name_, "-") ? "./" + name_ : name_};
    for (const std::string& setting : overrides(point)) words.insert(words.end(), {"--set", setting});
    return shell_command(words);
}

std::size_t DesignSpace::design_of(std::size_t point) const {
    const std::size_t inner = seed_axis_ ? stride(*seed_axis_) : 1;
    return point / (inner * seeds()) * inner + point % inner;
}

std::size_t DesignSpace::point_of(std::size_t design, std::size_t seed) const {
    const std::size_t inner = seed_axis_ ? stride(*seed_axis_) : 1;
    return (design / inner * seeds() + seed) * inner + design % inner;
}

std::vector<std::size_t> DesignSpace::design_axes() const {
    std::vector<std::size_t> indices;
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        if (axis != seed_axis_) indices.push_back(axis);
    }
    return indices;
}

}  // namespace isovp
