#include <cmath>

#include "platform/studies/sweep/results_views.h"
#include "platform/views/csv.h"

namespace isovp {
namespace {

namespace json = boost::json;

/// Null where the point has no such figure.
json::object row_of(const SweepResults& results, std::size_t index) {
    const DesignSpace& space = results.space;
    const PointResult& point = results.points[index];
    const Design& design = results.designs[space.design_of(index)];
    json::object row;
    for (std::size_t axis = 0; axis < space.axes().size(); ++axis)
        row[space.axes()[axis].key] = space.label(index, axis);
    row["status"] = name_of(point.status);
    const Figures figures = results.figures_of(point);
    for (const MetricInfo& entry : metrics) {
        json::value& cell = row[entry.name];
        if (!point.figures) continue;
        const double value = figures[entry.metric];
        cell = entry.is_count() ? json::value(std::llround(value)) : json::value(value);
    }
    if (space.seeds() > 1) {
        for (const Metric metric : {Metric::time_s, Metric::cycles, Metric::energy_j}) {
            row[fmt::format("{}_mean", info(metric).name)] =
                design.passed ? json::value(design.mean[metric]) : json::value();
            row[fmt::format("{}_stddev", info(metric).name)] =
                design.passed ? json::value(design.deviation[metric]) : json::value();
        }
    }
    row["basis"] = point.figures ? json::value(name_of(point.basis)) : json::value();
    row["pareto"] = design.pareto;
    row["best"] = results.budgets_won(space.design_of(index));
    row["feasible"] = point.figures ? json::value(point.feasible) : json::value();
    row["fits"] = design.passed ? json::value(design.fits()) : json::value();
    row["bound_by"] = point.bound_by;
    row["message"] = point.message;
    row["why_infeasible"] = point.why_infeasible;
    row["why_not_fit"] = results.why_not_fit(space.design_of(index));
    row["report"] = point.file;
    row["command"] = space.command(index);
    return row;
}

json::object budget_json(const DesignSpace& space, const Choice& choice) {
    const auto& [limits, best, nearest, estimate] = choice;
    json::object budget = {{"budget", limits.text()},
                           {"best", best ? json::value(space.point_of(*best)) : json::value()}};
    if (nearest) {
        json::object exceeded;
        for (const Limit& limit : nearest->exceeded) exceeded[info(limit.metric).name] = limit.at_most;
        budget["nearest"] = space.point_of(nearest->design);
        budget["exceeded"] = std::move(exceeded);
    }
    if (estimate) budget["better_estimate"] = space.point_of(*estimate);
    return budget;
}

std::string cell_text(const json::value& cell) {
    if (const json::string* text = cell.if_string()) return {text->data(), text->size()};
    if (const double* number = cell.if_double()) return fmt::format("{}", *number);
    if (const std::int64_t* count = cell.if_int64()) return std::to_string(*count);
    if (const bool* flag = cell.if_bool()) return *flag ? "true" : "false";
    return "";
}

}  // namespace

std::string results_csv(const SweepResults& results) {
    Texts cells;
    for (const json::key_value_pair& column : row_of(results, 0)) cells.emplace_back(column.key());
    std::string text = csv_line(cells);
    for (std::size_t index = 0; index < results.points.size(); ++index) {
        cells.clear();
        for (const json::key_value_pair& column : row_of(results, index))
            cells.push_back(cell_text(column.value()));
        text += csv_line(cells);
    }
    return text;
}

json::object results_json(const SweepResults& results) {
    json::array rows;
    for (std::size_t index = 0; index < results.points.size(); ++index)
        rows.push_back(row_of(results, index));
    json::array front;
    for (const std::size_t design : results.front) front.emplace_back(results.space.point_of(design));
    json::array budgets;
    for (const Choice& choice : results.choices) budgets.push_back(budget_json(results.space, choice));
    json::object all = {{"title", results.title()},
                        {"scope", scope_names[static_cast<std::size_t>(results.goals.scope)]},
                        {"area", info(results.goals.area).name},
                        {"minimize", info(results.goals.minimise).name}};
    all["front"] = std::move(front);
    all["budgets"] = std::move(budgets);
    all["warnings"] = json::array(results.warnings.begin(), results.warnings.end());
    all["rows"] = std::move(rows);
    return all;
}

}  // namespace isovp
