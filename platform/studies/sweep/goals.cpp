#include "platform/studies/sweep/goals.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "ip/core/error.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/scan.h"
#include "platform/host/text/text.h"
#include "platform/scenario/value_check.h"
#include "platform/studies/sweep/axis.h"

namespace isovp {
namespace {

constexpr std::size_t max_budgets = 100;

struct LimitValues {
    std::string where;
    std::vector<Axis::Value> values;
};

double bound_of(const std::string& text, const std::string& where) {
    const double bound = number_in<double>(text).value_or(0);
    if (!std::isfinite(bound) || bound <= 0)
        throw InputError("{}: {} is not a limit; write a number above 0 with no unit, such as 600 or 0.05",
                         where, in_quotes(text));
    return bound;
}

std::vector<Budget> combine(const LimitValues& parts, const std::map<Metric, LimitValues>& limits) {
    std::vector<Budget> budgets;
    for (const Axis::Value& value : parts.values) {
        const FpgaPart& part = fpga_part_named(value.label, parts.where);
        if (std::any_of(budgets.begin(), budgets.end(),
                        [&](const Budget& other) { return other.part == &part; }))
            throw InputError("{}: {} is there twice; remove one of the two", parts.where, part.name);
        budgets.push_back(Budget::room_of(part));
    }
    if (budgets.empty()) budgets.emplace_back();
    for (const auto& [metric, list] : limits) {
        if (budgets.size() * list.values.size() > max_budgets)
            throw InputError("{}: the limits combine to more than {} budgets; list fewer values", list.where,
                             max_budgets);
        std::vector<Budget> longer;
        for (const Budget& budget : budgets) {
            for (const Axis::Value& value : list.values)
                longer.emplace_back(budget).limits.push_back({metric, bound_of(value.label, list.where)});
        }
        budgets = std::move(longer);
    }
    return budgets;
}

std::string word_of(const Assignment& line) {
    return std::get<std::string>(checked_value({"sweep." + line.key, Setting::Type::text}, line, ""));
}

Scope scope_named(const std::string& name, const std::string& origin) {
    const Texts names(scope_names.begin(), scope_names.end());
    const std::optional<std::string> match = match_name(name, names);
    if (!match)
        throw InputError("{}: {} is not a scope; {}", origin, in_quotes(name), suggestion(name, names));
    return *match == names.front() ? Scope::soc : Scope::coprocessor;
}

/// Gates, unless the goals are in the terms of an FPGA or of a die.
Metric default_area(const Goals& goals) {
    if (!goals.parts().empty()) return Metric::luts;
    if (goals.is_about(Metric::mm2)) return Metric::mm2;
    return goals.is_about(Metric::bram36) ? Metric::luts : Metric::gates;
}

}  // namespace

Budget Budget::room_of(const FpgaPart& part) {
    const auto limit = [](Metric metric, unsigned count) {
        return Limit{metric, static_cast<double>(count), true};
    };
    return {{limit(Metric::luts, part.usable_luts()), limit(Metric::flip_flops, part.flip_flops),
             limit(Metric::dsp, part.dsp), limit(Metric::bram36, part.bram36)},
            &part};
}

std::string Budget::text() const {
    Texts terms;
    if (part != nullptr) terms.emplace_back(part->name);
    for (const Limit& limit : limits) {
        if (!limit.of_part) terms.push_back(fmt::format("{}<={}", info(limit.metric).name, limit.at_most));
    }
    return terms.empty() ? "no limit" : joined(terms, " & ");
}

std::vector<const FpgaPart*> Goals::parts() const {
    std::vector<const FpgaPart*> parts;
    for (const Budget& budget : budgets) {
        if (budget.part != nullptr && (parts.empty() || parts.back() != budget.part))
            parts.push_back(budget.part);
    }
    return parts;
}

bool Goals::is_about(Metric metric) const {
    if (budgets.empty()) return false;
    const std::vector<Limit>& limits = budgets.front().limits;
    return minimise == metric || std::any_of(limits.begin(), limits.end(),
                                             [&](const Limit& limit) { return limit.metric == metric; });
}

bool is_goal(const std::string& key) {
    return key == "area" || key == "minimize" || key == "part" || key == "scope" || key == "limit" ||
           split_key(key).first == "limit";
}

Goals read_goals(const std::vector<SweepEntry>& table, const GoalOptions& options) {
    Goals goals;
    std::map<Metric, LimitValues> limits;
    LimitValues parts;
    std::optional<Metric> area;
    bool wants_best = options.minimise.has_value();
    for (const auto& [line, folder] : table) {
        if (line.key == "area") {
            area = area_metric_named(word_of(line), line.origin);
        } else if (line.key == "part") {
            parts = {line.origin, values_of(line, line.origin)};
        } else if (line.key == "scope") {
            goals.scope = scope_named(word_of(line), line.origin);
        } else if (line.key == "minimize") {
            goals.minimise = metric_named(word_of(line), line.origin);
            wants_best = true;
        } else if (line.key == "limit") {
            throw InputError("{}: a limit needs a figure; write it as limit.dsp = 600", line.origin);
        } else if (is_goal(line.key)) {
            const std::string where = line.origin + ": " + printable(line.key);
            limits[metric_named(split_key(line.key).second, line.origin)] = {where, values_of(line, where)};
        }
    }

    if (options.parts) {
        parts = {"--part", parse_values(*options.parts, "--part")};
        for (const Limit& limit : Budget::room_of(fpga_parts().front()).limits) limits.erase(limit.metric);
    }
    if (options.area) area = area_metric_named(*options.area, "--area");
    if (options.scope) goals.scope = scope_named(*options.scope, "--scope");
    if (options.minimise) goals.minimise = metric_named(*options.minimise, "--minimize");
    std::set<Metric> seen;
    for (const std::string& word : options.limits) {
        const std::size_t equals = word.find('=');
        if (equals == std::string::npos)
            throw InputError("--limit {}: write FIGURE=MOST, as in --limit dsp=600", in_quotes(word));
        const Metric metric = metric_named(word.substr(0, std::min(equals, word.find("<="))), "--limit");
        const std::string where = fmt::format("--limit {}", info(metric).name);
        if (!seen.insert(metric).second)
            throw InputError("{}: it is there twice; put all of its values in one list", where);
        limits[metric] = {where, parse_values(word.substr(equals + 1), where)};
    }
    if (wants_best || !parts.values.empty() || !limits.empty()) goals.budgets = combine(parts, limits);
    goals.area = area.value_or(default_area(goals));
    return goals;
}

}  // namespace isovp
