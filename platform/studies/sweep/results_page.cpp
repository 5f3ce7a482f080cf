#include <algorithm>

#include "platform/studies/sweep/design_table.h"
#include "platform/studies/sweep/results_plot.h"
#include "platform/studies/sweep/results_views.h"
#include "platform/views/caveats.h"
#include "platform/views/page/html.h"

namespace isovp {
namespace {

using Cells = std::vector<TableCell>;
using Shown = std::vector<std::size_t>;

/// More would not leave a laptop's screen room for the figures.
constexpr std::size_t most_setting_columns = 5;

Markup introduction(const SweepResults& results) {
    const std::string& description = results.space.description();
    const auto link = [](std::string_view file) { return element("a", file, {{"href", file}}); };
    Markup html = description.empty() ? Markup() : element("p", description);
    html += element("p", results.tally() + ". " + scope_note(results.goals) + " All figures are in " +
                             link(SweepFolder::table_file) + ", and a table for LaTeX is in " +
                             link(SweepFolder::latex_file) + ".");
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
        "better in one. A staircase is the front in its plot's two figures alone, without the hollow and "
        "starred marks. {}A click on a mark shows its row.",
        info(area).title, results.choices.empty() ? "" : "A ring marks the best design within a budget. ");
    return legend + element("div.figures", drawings) + element("p.note", explanation);
}

HtmlTable html_table(Texts headings, const DesignTable& table, const Texts& last) {
    for (const Texts& more : {table.setting_headings(), table.mark_headings(), table.figure_headings(), last})
        headings.insert(headings.end(), more.begin(), more.end());
    headings.emplace_back("command");
    return HtmlTable(headings);
}

Cells design_row(const SweepResults& results, const DesignTable& table, Cells cells, std::size_t design) {
    for (const TableCell& cell : table.design_cells(design)) cells.push_back(cell);
    cells.push_back(TableCell::styled(results.space.command(results.space.point_of(design)), "command"));
    return cells;
}

Markup budgets_section(const SweepResults& results) {
    if (results.choices.empty()) return {};
    const DesignTable designs(results, most_setting_columns);
    HtmlTable table = html_table({"budget"}, designs, {});
    bool any_fits = false;
    Markup notes;
    for (const Choice& choice : results.choices) {
        if (choice.best) {
            table.add(design_row(results, designs, {{choice.budget.text()}}, *choice.best));
            any_fits = true;
            if (choice.better_estimate) notes += element("p.note", results.estimate_note(choice));
        } else {
            notes += element("p.problem", results.why_none_fits(choice));
        }
    }
    return element("h2", fmt::format("Least {} within each budget", info(results.goals.minimise).title)) +
           (any_fits ? table.html() : Markup()) + notes;
}

Markup front_section(const SweepResults& results, const Shown& shown) {
    const DesignTable designs(results, most_setting_columns);
    HtmlTable table = html_table({}, designs, {});
    for (const std::size_t design : results.front) {
        if (std::binary_search(shown.begin(), shown.end(), results.space.point_of(design)))
            table.add(design_row(results, designs, {}, design));
    }
    const std::size_t seeds = results.space.seeds();
    const std::string note =
        fmt::format("Each figure is the mean ± the standard deviation of {}. A command runs the first.",
                    counted(seeds, "seed"));
    return element("h2", "Pareto front") + (seeds > 1 ? element("p.note", note) : Markup()) + table.html();
}

std::string remark_on(const SweepResults& results, std::size_t index) {
    const PointResult& point = results.points[index];
    const std::size_t design = results.space.design_of(index);
    const std::string won = results.budgets_won(design);
    if (!won.empty()) return "best for " + won;
    if (!point.message.empty()) return point.message;
    return point.feasible ? results.why_not_fit(design) : point.why_infeasible;
}

Markup points_section(const SweepResults& results, const Shown& shown) {
    const DesignTable points(results, most_setting_columns, DesignTable::Rows::points);
    HtmlTable table = html_table({"status"}, points, {"front", "remark"});
    for (const std::size_t index : shown) {
        const PointResult& point = results.points[index];
        Cells cells = {TableCell::linked(std::string(name_of(point.status)), point.file)};
        for (const TableCell& cell : points.point_cells(index)) cells.push_back(cell);
        cells.push_back({results.designs[results.space.design_of(index)].pareto ? "yes" : ""});
        cells.push_back(TableCell::styled(remark_on(results, index), "prose"));
        cells.push_back(TableCell::styled(results.space.command(index), "command"));
        table.add(cells, point_id(index));
    }
    std::string note =
        "A click on a heading sorts the rows. A status leads to the point's report. Its command reproduces "
        "it, and a click selects all of that.";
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
            element("script", page_file("label_cells.js") + page_file("fit_tables.js"));
    return html_page("Sweep of " + results.title(), body, "sweep_page.css");
}

}  // namespace isovp
