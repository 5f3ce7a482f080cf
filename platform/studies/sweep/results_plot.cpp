#include "platform/studies/sweep/results_plot.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "platform/host/text/text.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

constexpr std::size_t longest_label = 40;
constexpr std::size_t longest_title = 90;
/// A browser becomes slow with many more rows or dots than this.
constexpr std::size_t max_shown_points = 20'000;

/// The kind of multiplier, or else the first axis with few enough values.
std::optional<std::size_t> colour_axis(const DesignSpace& space) {
    std::optional<std::size_t> chosen;
    for (const std::size_t index : space.design_axes()) {
        const Axis& axis = space.axes()[index];
        const bool fits = axis.values.size() > 1 && axis.values.size() <= ScatterPlot::max_groups &&
                          space.is_at_every_point(index);
        if (fits && (!chosen || axis.key == multiplier_kind_key)) chosen = index;
    }
    return chosen;
}

ScatterPlot::Axis plot_axis(const Goals& goals, Metric metric) {
    std::set<double> bounds;
    for (const Budget& budget : goals.budgets) {
        for (const Limit& limit : budget.limits) {
            if (limit.metric == metric) bounds.insert(limit.at_most);
        }
    }
    const bool is_scoped = info(metric).is_area() && goals.scope == Scope::coprocessor;
    return {fmt::format("{}{}", info(metric).title, is_scoped ? " of the coprocessor" : ""),
            std::string(info(metric).unit),
            {bounds.begin(), bounds.end()}};
}

}  // namespace

std::vector<std::size_t> shown_points(const SweepResults& results) {
    const std::size_t total = results.points.size();
    const std::size_t room = std::min(total, max_shown_points);
    std::set<std::size_t> shown;
    for (const Choice& choice : results.choices) {
        if (choice.best) shown.insert(results.space.point_of(*choice.best));
        if (choice.nearest) shown.insert(results.space.point_of(choice.nearest->design));
    }
    for (std::size_t i = 0; i < results.front.size() && shown.size() < room; ++i)
        shown.insert(results.space.point_of(results.front[i]));
    const std::size_t samples = room == total ? total : room - shown.size();
    for (std::size_t i = 0; i < samples; ++i) shown.insert(i * total / samples);
    return {shown.begin(), shown.end()};
}

std::string point_id(std::size_t point) { return fmt::format("point{}", point); }

ScatterPlot plot_designs(const SweepResults& results, const std::vector<std::size_t>& shown, Metric x,
                         Metric y, bool linked) {
    const DesignSpace& space = results.space;
    ScatterPlot plot{plot_axis(results.goals, x), plot_axis(results.goals, y)};
    plot.starred_meaning = "estimate, without RTL or stated figures";
    std::set<std::string> obstacles;
    const std::optional<std::size_t> colours = colour_axis(space);
    if (colours) {
        const Axis& axis = space.axes()[*colours];
        plot.legend_title = shortened(axis.key, longest_label);
        for (const Axis::Value& value : axis.values)
            plot.groups.push_back(shortened(value.label, longest_label));
    }
    for (const std::size_t point : shown) {
        const std::size_t index = space.design_of(point);
        const Design& design = results.designs[index];
        if (!design.passed || space.point_of(index) != point) continue;
        ScatterPlot::Dot dot{design.mean[x],
                             design.mean[y],
                             design.deviation[x],
                             design.deviation[y],
                             colours ? space.position(point, *colours).value_or(0) : 0,
                             design.pareto,
                             !design.feasible || !design.fits(),
                             design.is_estimated()};
        if (!design.feasible) obstacles.emplace("infeasible");
        if (!design.fits()) obstacles.emplace("does not fit");
        if (!results.budgets_won(index).empty())
            dot.label = shortened(space.design_name(index), longest_title);
        if (linked) {
            dot.link = "#" + point_id(point);
            dot.tooltip = fmt::format("{}\n{}: {}\n{}: {}", space.design_name(index), info(x).title,
                                      figure_text(x, dot.x, dot.x_spread), info(y).title,
                                      figure_text(y, dot.y, dot.y_spread));
            if (!design.feasible) dot.tooltip += "\ninfeasible";
            if (!design.fits()) dot.tooltip += "\ndoes not fit: " + results.why_not_fit(index);
            if (design.is_estimated()) dot.tooltip += "\nestimate";
        }
        plot.dots.push_back(std::move(dot));
    }
    plot.hollow_meaning = joined(Texts(obstacles.begin(), obstacles.end()), ", or ");
    return plot;
}

std::string results_svg(const SweepResults& results) {
    ScatterPlot plot =
        plot_designs(results, shown_points(results), results.goals.area, Metric::time_s, false);
    plot.title = shortened(results.title(), longest_title);
    return plot.svg(760, 480, true).source();
}

}  // namespace isovp
