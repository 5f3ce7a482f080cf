#include "platform/studies/sweep/results_page.h"

#include <algorithm>

#include "platform/host/resources.h"
#include "platform/studies/sweep/folder.h"
#include "platform/studies/sweep/results_plot.h"
#include "platform/views/caveats.h"
#include "platform/views/page/html.h"
#include "platform/views/page/html_table.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

using Cells = std::vector<HtmlCell>;

/// A plot is drawn at about a phone's width, so that its labels can be read there. A wider screen enlarges
/// it.
constexpr int phone_plot_width = 390;
constexpr int phone_plot_height = 320;

std::string problem(const std::string& text) {
    return fmt::format("<p class=\"problem\">{}</p>\n", escaped(text));
}

class Headings {
public:
    void add(std::string_view text, char alignment = 'l') {
        texts_.emplace_back(text);
        alignment_ += alignment;
    }

    HtmlTable table() const { return {texts_, alignment_}; }

private:
    Texts texts_;
    std::string alignment_;
};

class Page {
public:
    explicit Page(const SweepResults& results)
        : results_(results), space_(results.space), shown_(shown_points(results)) {}

    std::string html() const {
        std::string body = introduction();
        if (!results_.front.empty()) body += plots() + budgets() + front();
        body += points() + html_note(accuracy_caveat);
        body += fmt::format("<script>{}</script>\n", resource_content("page", "label_cells.js"));
        return html_page("Sweep of " + space_.name(), body, resource_content("page", "sweep_page.css"));
    }

private:
    std::string introduction() const {
        const std::string& description = space_.description();
        std::string warnings;
        for (const std::string& warning : results_.warnings) warnings += problem(warning);
        return fmt::format("{0}<p>{1}. All figures are in <a href=\"{2}\">{2}</a>.</p>\n{3}",
                           description.empty() ? "" : text_element("p", description),
                           escaped(results_.tally()), SweepFolder::table_file, warnings);
    }

    std::string plots() const {
        const Metric area = results_.goals.area;
        std::string legend;
        std::string drawings;
        for (const auto& [x, y] : {std::pair(area, Metric::time_s), std::pair(area, Metric::energy_j),
                                   std::pair(Metric::time_s, Metric::energy_j)}) {
            ScatterPlot plot = plot_designs(results_, shown_, x, y, true);
            plot.has_legend = false;
            plot.width = phone_plot_width;
            plot.height = phone_plot_height;
            drawings += plot.svg();
            if (legend.empty()) legend = plot.legend_html();
        }
        return fmt::format("{}<div class=\"figures\">\n{}</div>\n", legend, drawings) +
               html_note(fmt::format(
                   "Outlined marks are on the Pareto front: no other design is as good in time, energy and "
                   "{}, and better in one. A staircase is the front in its plot's two figures alone. {}A "
                   "click on a mark shows its row.",
                   info(area).title,
                   results_.best.empty() ? "" : "A ring marks the best design within a budget. "));
    }

    std::string budgets() const {
        if (results_.best.empty()) return "";
        Headings headings;
        headings.add("budget");
        HtmlTable table = design_table(headings);
        bool any_fits = false;
        std::string unmet;
        for (std::size_t i = 0; i < results_.best.size(); ++i) {
            const std::string budget = results_.goals.budgets[i].text();
            if (const std::optional<std::size_t>& design = results_.best[i]) {
                table.add(design_row({HtmlCell::text(budget)}, *design));
                any_fits = true;
            } else {
                unmet += problem(results_.why_none_fits(i));
            }
        }
        return text_element("h2",
                            fmt::format("Least {} within each budget", info(results_.goals.minimise).title)) +
               (any_fits ? table.html() : "") + unmet;
    }

    std::string front() const {
        HtmlTable table = design_table({});
        for (const std::size_t design : results_.front) {
            if (std::binary_search(shown_.begin(), shown_.end(), space_.point_of(design)))
                table.add(design_row({}, design));
        }
        const std::string seeds =
            fmt::format("Each figure is the mean ± the standard deviation of {}. A command runs the first.",
                        counted(space_.seeds(), "seed"));
        return text_element("h2", "Pareto front") + (space_.seeds() > 1 ? html_note(seeds) : "") +
               table.html();
    }

    HtmlTable design_table(Headings headings) const {
        for (const std::string& heading : results_.design_headings()) headings.add(heading);
        for (const Metric metric : results_.main_metrics()) headings.add(info(metric).title, 'r');
        headings.add("bound by");
        headings.add("command");
        return headings.table();
    }

    Cells design_row(Cells cells, std::size_t index) const {
        const Design& design = results_.designs[index];
        const std::size_t point = space_.point_of(index);
        for (const std::string& cell : results_.design_cells(index)) cells.push_back(HtmlCell::text(cell));
        for (const Metric metric : results_.main_metrics())
            cells.push_back(HtmlCell::number(
                design.mean[metric], figure_text(metric, design.mean[metric], design.deviation[metric])));
        cells.push_back(HtmlCell::text(results_.bound_by(index)));
        cells.push_back(HtmlCell::command(space_.command(point)));
        return cells;
    }

    std::string points() const {
        Headings headings;
        for (const Axis& axis : space_.axes()) headings.add(axis.heading());
        headings.add("status");
        headings.add("feasible");
        headings.add("Pareto");
        headings.add("bound by");
        for (const MetricInfo& entry : metrics) headings.add(entry.title, 'r');
        headings.add("remark");
        headings.add("command");
        HtmlTable table = headings.table();
        for (const std::size_t point : shown_) table.add(point_row(point), point_id(point));
        const std::string part =
            fmt::format(" The page has room for {} of them: the front, and a sample of the rest.",
                        with_commas(shown_.size()));
        return text_element("h2", "All points") +
               html_note(
                   "A click on a heading sorts the rows. A status leads to the point's report, and its "
                   "command reproduces it." +
                   (shown_.size() < space_.size() ? part : "")) +
               table.html();
    }

    Cells point_row(std::size_t index) const {
        const PointResult& point = results_.points[index];
        const std::string status(name_of(point.status));
        Cells cells;
        for (std::size_t axis = 0; axis < space_.axes().size(); ++axis)
            cells.push_back(HtmlCell::text(space_.label(index, axis)));
        cells.push_back(point.file.empty() ? HtmlCell::text(status) : HtmlCell::link(point.file, status));
        if (point.feasible) {
            cells.push_back(HtmlCell::text(point.figures ? "yes" : ""));
        } else {
            cells.push_back(HtmlCell::alert("no"));
        }
        cells.push_back(HtmlCell::text(results_.designs[space_.design_of(index)].pareto ? "yes" : ""));
        cells.push_back(HtmlCell::text(point.bound_by));
        for (const MetricInfo& entry : metrics) {
            const double value = point.figures ? (*point.figures)[entry.metric] : 0;
            const bool known = point.figures && (entry.metric != Metric::mm2 || value > 0);
            cells.push_back(known ? HtmlCell::number(value, figure_text(entry.metric, value))
                                  : HtmlCell::text(""));
        }
        const std::string won = results_.budgets_won(space_.design_of(index));
        const std::string& trouble = point.message.empty() ? point.why_infeasible : point.message;
        cells.push_back(HtmlCell::prose(won.empty() ? trouble : "best for " + won));
        cells.push_back(HtmlCell::command(space_.command(index)));
        return cells;
    }

    const SweepResults& results_;
    const DesignSpace& space_;
    std::vector<std::size_t> shown_;
};

}  // namespace

std::string results_page(const SweepResults& results) { return Page(results).html(); }

}  // namespace isovp
