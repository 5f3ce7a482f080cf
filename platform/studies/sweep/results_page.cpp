#include <algorithm>

#include "platform/studies/sweep/results_plot.h"
#include "platform/studies/sweep/results_views.h"
#include "platform/views/caveats.h"
#include "platform/views/page/html.h"

namespace isovp {
namespace {

using Cells = std::vector<TableCell>;
using Shown = std::vector<std::size_t>;

Markup introduction(const SweepResults& results) {
    const std::string& description = results.space.description();
    const Markup link = element("a", SweepFolder::table_file, {{"href", SweepFolder::table_file}});
    Markup html = description.empty() ? Markup() : element("p", description);
    html += element("p", results.tally() + ". All figures are in " + link + ".");
    for (const std::string& warning : results.warnings) html += element("p.problem", warning);
    return html;
}

Markup plots_section(const SweepResults& results, const Shown& shown) {
    const Metric area = results.goals.area;
    Markup legend;
    Markup drawings;
    for (const auto& [x, y] : {std::pair(area, Metric::time_s), std::pair(area, Metric::energy_j),
                               std::pair(Metric::time_s, Metric::energy_j)}) {
        const ScatterPlot plot = plot_designs(results, shown, x, y, true);
        // At about a phone's width, so that its labels can be read there. A wider screen enlarges it.
        drawings += plot.svg(390, 320, false);
        legend = plot.legend_html();
    }
    const std::string explanation = fmt::format(
        "Outlined marks are on the Pareto front: no other design is as good in time, energy and {}, and "
        "better "
        "in one. A staircase is the front in its plot's two figures alone. {}A click on a mark shows its "
        "row.",
        info(area).title, results.best.empty() ? "" : "A ring marks the best design within a budget. ");
    return legend + element("div.figures", drawings) + element("p.note", explanation);
}

/// After the caller's own columns, each has those of `design_cells` and the command.
HtmlTable table_of_designs(const SweepResults& results, Texts headings) {
    for (const std::string& heading : results.design_headings()) headings.push_back(heading);
    headings.emplace_back("command");
    return HtmlTable(headings);
}

Cells design_row(const SweepResults& results, Cells cells, std::size_t design) {
    for (const TableCell& cell : results.design_cells(design)) cells.push_back(cell);
    cells.push_back(TableCell::styled(results.space.command(results.space.point_of(design)), "command"));
    return cells;
}

Markup budgets_section(const SweepResults& results) {
    if (results.best.empty()) return {};
    HtmlTable table = table_of_designs(results, {"budget"});
    bool any_fits = false;
    Markup unmet;
    for (std::size_t i = 0; i < results.best.size(); ++i) {
        if (const std::optional<std::size_t>& design = results.best[i]) {
            table.add(design_row(results, {{results.goals.budgets[i].text()}}, *design));
            any_fits = true;
        } else {
            unmet += element("p.problem", results.why_none_fits(i));
        }
    }
    return element("h2", fmt::format("Least {} within each budget", info(results.goals.minimise).title)) +
           (any_fits ? table.html() : Markup()) + unmet;
}

Markup front_section(const SweepResults& results, const Shown& shown) {
    HtmlTable table = table_of_designs(results, {});
    for (const std::size_t design : results.front) {
        if (std::binary_search(shown.begin(), shown.end(), results.space.point_of(design)))
            table.add(design_row(results, {}, design));
    }
    const std::size_t seeds = results.space.seeds();
    const std::string note =
        fmt::format("Each figure is the mean ± the standard deviation of {}. A command runs the first.",
                    counted(seeds, "seed"));
    return element("h2", "Pareto front") + (seeds > 1 ? element("p.note", note) : Markup()) + table.html();
}

Cells point_row(const SweepResults& results, std::size_t index) {
    const DesignSpace& space = results.space;
    const PointResult& point = results.points[index];
    Cells cells;
    for (std::size_t axis = 0; axis < space.axes().size(); ++axis)
        cells.push_back({space.label(index, axis)});
    cells.push_back(TableCell::linked(std::string(name_of(point.status)), point.file));
    cells.push_back(point.feasible ? TableCell{point.figures ? "yes" : ""}
                                   : TableCell::styled("no", "alert"));
    cells.push_back({results.designs[space.design_of(index)].pareto ? "yes" : ""});
    cells.push_back({point.bound_by});
    for (const MetricInfo& entry : metrics) {
        const double value = point.figures ? (*point.figures)[entry.metric] : 0;
        const bool known = point.figures && (entry.metric != Metric::mm2 || value > 0);
        cells.push_back(known ? TableCell{figure_text(entry.metric, value), value} : TableCell{});
    }
    const std::string won = results.budgets_won(space.design_of(index));
    const std::string& trouble = point.message.empty() ? point.why_infeasible : point.message;
    cells.push_back(TableCell::styled(won.empty() ? trouble : "best for " + won, "prose"));
    cells.push_back(TableCell::styled(space.command(index), "command"));
    return cells;
}

Markup points_section(const SweepResults& results, const Shown& shown) {
    Texts headings;
    for (const Axis& axis : results.space.axes()) headings.push_back(axis.heading());
    headings.insert(headings.end(), {"status", "feasible", "Pareto", "bound by"});
    for (const MetricInfo& entry : metrics) headings.emplace_back(entry.title);
    headings.insert(headings.end(), {"remark", "command"});
    HtmlTable table(headings);
    for (const std::size_t point : shown) table.add(point_row(results, point), point_id(point));
    std::string note =
        "A click on a heading sorts the rows. A status leads to the point's report, and its command "
        "reproduces it.";
    if (shown.size() < results.space.size())
        note += fmt::format(" The page has room for {} of them: the front, and a sample of the rest.",
                            with_commas(shown.size()));
    return element("h2", "All points") + element("p.note", note) + table.html();
}

}  // namespace

std::string results_page(const SweepResults& results) {
    const Shown shown = shown_points(results);
    Markup body = introduction(results);
    if (!results.front.empty())
        body += plots_section(results, shown) + budgets_section(results) + front_section(results, shown);
    body += points_section(results, shown) + element("p.note", accuracy_caveat) +
            element("script", page_file("label_cells.js"));
    return html_page("Sweep of " + results.space.name(), body, "sweep_page.css");
}

}  // namespace isovp
