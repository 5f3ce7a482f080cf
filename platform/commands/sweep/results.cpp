#include "platform/commands/sweep/results.h"

#include <algorithm>
#include <cmath>

#include "ip/core/text.h"
#include "platform/commands/sweep/pareto.h"
#include "platform/views/text_table.h"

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

/// A tie goes to the faster design, then to the one with less energy, then to the smaller.
std::optional<std::size_t> best_within(const Budget& budget, const std::vector<Design>& designs,
                                       const Goals& goals) {
    const auto rank = [&](std::size_t i) {
        return std::pair(designs[i].mean[goals.minimise], costs_of(designs[i], goals));
    };
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < designs.size(); ++i) {
        if (designs[i].passed && budget.admits(designs[i].mean) && (!best || rank(i) < rank(*best))) best = i;
    }
    return best;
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
    std::vector<std::size_t> passed;
    std::vector<Costs> costs;
    designs.reserve(space.designs());
    for (std::size_t i = 0; i < space.designs(); ++i) {
        if (!designs.emplace_back(summarise(*this, i)).passed) continue;
        passed.push_back(i);
        costs.push_back(costs_of(designs[i], goals));
    }
    const std::vector<bool> on_front = pareto_front(costs);
    for (std::size_t i = 0; i < passed.size(); ++i) {
        designs[passed[i]].pareto = on_front[i];
        if (on_front[i]) front.push_back(passed[i]);
    }
    std::stable_sort(front.begin(), front.end(), [&](std::size_t a, std::size_t b) {
        return costs_of(designs[a], goals) < costs_of(designs[b], goals);
    });
    for (const Budget& budget : goals.budgets) best.push_back(best_within(budget, designs, goals));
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
    return counted(points.size(), "point") + ": " + joined(parts);
}

std::string SweepResults::design_name(std::size_t design) const {
    Texts labels;
    for (const std::size_t axis : space.design_axes())
        labels.push_back(space.label(space.point_of(design), axis));
    return joined(labels);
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
