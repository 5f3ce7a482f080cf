#include "platform/studies/sweep/results.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "platform/host/text/text.h"
#include "platform/studies/sweep/pareto.h"

namespace isovp {
namespace {

/// Welford's method, which gives equal samples their own value as the mean, and no deviation.
Design summarise(const SweepResults& results, std::size_t index) {
    Design design{true};
    Figures squares;
    const std::size_t seeds = results.space.seeds();
    for (std::size_t seed = 0; seed < seeds; ++seed) {
        const PointResult& point = results.points[results.space.point_of(index, seed)];
        if (point.status != PointStatus::passed || !point.figures) return {};
        design.feasible = design.feasible && point.feasible;
        for (const MetricInfo& entry : metrics) {
            const double value = (*point.figures)[entry.metric];
            const double distance = value - design.mean[entry.metric];
            design.mean[entry.metric] += distance / static_cast<double>(seed + 1);
            squares[entry.metric] += distance * (value - design.mean[entry.metric]);
        }
    }
    for (const MetricInfo& entry : metrics)
        design.deviation[entry.metric] =
            seeds == 1 ? 0 : std::sqrt(squares[entry.metric] / static_cast<double>(seeds - 1));
    return design;
}

Costs costs_of(const Design& design, const Goals& goals) {
    return {design.mean[Metric::time_s], design.mean[Metric::energy_j], design.mean[goals.area]};
}

std::vector<Limit> exceeded_by(const Design& design, const Budget& budget) {
    std::vector<Limit> exceeded;
    std::copy_if(budget.limits.begin(), budget.limits.end(), std::back_inserter(exceeded),
                 [&](const Limit& limit) { return design.mean[limit.metric] > limit.at_most; });
    return exceeded;
}

/// A name such as ffm2 speaks for itself. A number does not.
bool needs_its_key(const std::string& label) {
    return label.find_first_of("0123456789") == 0 || label == "true" || label == "false" || label == "max" ||
           label == "auto";
}

/// "ways=2".
std::string named_value(const Axis& axis, const std::string& label) {
    return fmt::format("{}={}", axis.key.substr(axis.key.rfind('.') + 1), label);
}

/// "128 DSP blocks", or "12.5 ms".
std::string amount_text(Metric metric, double value) {
    const MetricInfo& entry = info(metric);
    const std::string number = figure_text(metric, value);
    return entry.unit.empty() ? fmt::format("{} {}", number, entry.title) : number;
}

}  // namespace

SweepResults::SweepResults(const DesignSpace& space, Goals goals, std::vector<PointResult> points)
    : space(space), goals(std::move(goals)), points(std::move(points)) {
    rank();
}

void SweepResults::rank() {
    for (PointResult& point : points) {
        if (auto& figures = point.figures)
            (*figures)[Metric::area_time] = (*figures)[goals.area] * (*figures)[Metric::time_s];
    }
    designs.reserve(space.designs());
    for (std::size_t i = 0; i < space.designs(); ++i) designs.push_back(summarise(*this, i));
    find_front();
    for (const Budget& budget : goals.budgets)
        nearest.push_back(best.emplace_back(best_within(budget)) ? std::nullopt : nearest_to(budget));
}

void SweepResults::find_front() {
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < designs.size(); ++i) {
        if (designs[i].passed) candidates.push_back(i);
    }
    if (candidates.empty()) return;
    const auto lacks_mm2 = [&](std::size_t i) { return !has_figure(designs[i], Metric::mm2); };
    if ((goals.area == Metric::mm2 || goals.is_about(Metric::mm2)) &&
        std::any_of(candidates.begin(), candidates.end(), lacks_mm2)) {
        warnings.push_back(fmt::format(
            "The technology of {} gives no area in mm², so that figure cannot rank them. For an FPGA, use "
            "--part, or the figures luts, flip_flops, dsp and bram36.",
            counted(std::count_if(candidates.begin(), candidates.end(), lacks_mm2), "design")));
    }

    // Returns false, and keeps all candidates, if none meets the condition.
    const auto narrow_to = [&](auto condition) {
        const auto rest = std::stable_partition(candidates.begin(), candidates.end(), condition);
        if (rest == candidates.begin()) return false;
        candidates.erase(rest, candidates.end());
        return true;
    };
    if (!narrow_to([&](std::size_t i) { return designs[i].feasible; })) {
        warnings.emplace_back(
            "No design is feasible, so the front is one of designs that cannot be built. With --set "
            "coprocessor.frequency_mhz=max, each coprocessor runs at its own highest clock.");
    }
    narrow_to([&](std::size_t i) { return has_figure(designs[i], goals.area); });

    std::vector<Costs> costs;
    costs.reserve(candidates.size());
    for (const std::size_t i : candidates) costs.push_back(costs_of(designs[i], goals));
    const std::vector<bool> on_front = pareto_front(costs);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        designs[candidates[i]].pareto = on_front[i];
        if (on_front[i]) front.push_back(candidates[i]);
    }
    std::stable_sort(front.begin(), front.end(), [&](std::size_t a, std::size_t b) {
        return costs_of(designs[a], goals) < costs_of(designs[b], goals);
    });
}

bool SweepResults::has_figure(const Design& design, Metric metric) const {
    const Metric source = metric == Metric::area_time ? goals.area : metric;
    return design.passed && (source != Metric::mm2 || design.mean[source] > 0);
}

bool SweepResults::can_be_judged(const Design& design, const Budget& budget) const {
    return has_figure(design, goals.minimise) &&
           std::all_of(budget.limits.begin(), budget.limits.end(),
                       [&](const Limit& limit) { return has_figure(design, limit.metric); });
}

/// A tie goes to the faster design, then to the one with less energy, then to the smaller.
std::optional<std::size_t> SweepResults::best_within(const Budget& budget) const {
    const auto rank = [&](std::size_t i) {
        return std::pair(designs[i].mean[goals.minimise], costs_of(designs[i], goals));
    };
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < designs.size(); ++i) {
        const Design& design = designs[i];
        if (design.feasible && can_be_judged(design, budget) && (!found || rank(i) < rank(*found)) &&
            exceeded_by(design, budget).empty())
            found = i;
    }
    return found;
}

/// The design whose worst figure is the smallest multiple of its limit. Any feasible one comes first.
std::optional<NearestDesign> SweepResults::nearest_to(const Budget& budget) const {
    const auto rank = [&](std::size_t i) {
        double worst = 1;
        for (const Limit& limit : budget.limits)
            worst = std::max(worst, designs[i].mean[limit.metric] / limit.at_most);
        return std::tuple(!designs[i].feasible, worst, designs[i].mean[goals.minimise]);
    };
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < designs.size(); ++i) {
        if (can_be_judged(designs[i], budget) && (!found || rank(i) < rank(*found))) found = i;
    }
    if (!found) return std::nullopt;
    return NearestDesign{*found, exceeded_by(designs[*found], budget)};
}

std::string SweepResults::why_none_fits(std::size_t budget) const {
    const std::string verdict = fmt::format("No design fits {}.", goals.budgets[budget].text());
    const std::optional<NearestDesign>& near = nearest[budget];
    if (!near) return verdict + " None has the figures to compare with it.";
    const Design& design = designs[near->design];
    Texts obstacles;
    for (const Limit& limit : near->exceeded) {
        obstacles.push_back(fmt::format("needs {} where the limit is {}",
                                        amount_text(limit.metric, design.mean[limit.metric]),
                                        figure_text(limit.metric, limit.at_most)));
    }
    if (!design.feasible) obstacles.emplace_back("is infeasible");
    return fmt::format("{} The nearest ({}) {}.", verdict, design_name(near->design),
                       joined(obstacles, ", and "));
}

std::size_t SweepResults::count(PointStatus status) const {
    return std::count_if(points.begin(), points.end(),
                         [&](const PointResult& point) { return point.status == status; });
}

std::string SweepResults::tally() const {
    Texts parts;
    for (std::size_t status = 0; status < point_status_names.size(); ++status) {
        if (const std::size_t number = count(static_cast<PointStatus>(status)))
            parts.push_back(fmt::format("{} {}", with_commas(number), point_status_names[status]));
    }
    const auto infeasible = std::count_if(points.begin(), points.end(), [](const PointResult& point) {
        return point.status == PointStatus::passed && !point.feasible;
    });
    if (infeasible != 0) parts.front() += fmt::format(" ({} of them infeasible)", with_commas(infeasible));
    return counted(points.size(), "point") + ": " + joined(parts);
}

std::string SweepResults::design_name(std::size_t design) const {
    Texts labels;
    const std::size_t point = space.point_of(design);
    for (const std::size_t axis : space.design_axes()) {
        if (!space.position(point, axis)) continue;
        const std::string label = space.label(point, axis);
        labels.push_back(needs_its_key(label) ? named_value(space.axes()[axis], label) : label);
    }
    return joined(labels);
}

Texts SweepResults::design_headings() const {
    Texts headings;
    bool any_of_kind = false;
    for (const std::size_t axis : space.design_axes()) {
        const std::string& key = space.axes()[axis].key;
        if (split_kind_key(key)) {
            any_of_kind = true;
        } else {
            headings.push_back(key);
        }
    }
    if (any_of_kind) headings.emplace_back("the kind's own");
    for (const Metric metric : main_metrics()) headings.emplace_back(info(metric).title);
    headings.emplace_back("bound by");
    return headings;
}

std::vector<TableCell> SweepResults::design_cells(std::size_t design) const {
    std::vector<TableCell> cells;
    Texts of_kind;
    const std::size_t point = space.point_of(design);
    for (const std::size_t axis : space.design_axes()) {
        if (!split_kind_key(space.axes()[axis].key)) {
            cells.push_back({space.label(point, axis)});
        } else if (space.position(point, axis)) {
            of_kind.push_back(named_value(space.axes()[axis], space.label(point, axis)));
        }
    }
    if (cells.size() < space.design_axes().size()) cells.push_back({joined(of_kind)});
    for (const Metric metric : main_metrics()) {
        const double mean = designs[design].mean[metric];
        cells.push_back({figure_text(metric, mean, designs[design].deviation[metric]), mean});
    }
    std::set<std::string> parts;  // the seeds may differ in what bounds them
    for (std::size_t seed = 0; seed < space.seeds(); ++seed)
        parts.insert(points[space.point_of(design, seed)].bound_by);
    cells.push_back({joined(Texts(parts.begin(), parts.end()), " or ")});
    return cells;
}

std::string SweepResults::budgets_won(std::size_t design) const {
    Texts won;
    for (std::size_t i = 0; i < best.size(); ++i) {
        if (best[i] == design) won.push_back(goals.budgets[i].text());
    }
    return joined(won, "; ");
}

std::vector<Metric> SweepResults::main_metrics() const {
    std::vector<Metric> shown = {Metric::time_s, Metric::energy_j, goals.area, Metric::area_time};
    const auto add = [&](Metric metric) {
        if (std::find(shown.begin(), shown.end(), metric) == shown.end()) shown.push_back(metric);
    };
    add(goals.minimise);
    for (const Budget& budget : goals.budgets) {
        for (const Limit& limit : budget.limits) add(limit.metric);
    }
    return shown;
}

}  // namespace isovp
